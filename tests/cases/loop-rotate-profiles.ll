; passes: loop-rotate
; The weights of a header in each of the cases that are told apart, with a guard and without.
declare void @work(i32)

define void @short(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !0
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @short_unguarded(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, 8
  br i1 %done, label %exit, label %body, !prof !0
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @huge(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !1
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @huge_unguarded(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, 8
  br i1 %done, label %exit, label %body, !prof !1
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_left(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !2
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_left_unguarded(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, 8
  br i1 %done, label %exit, label %body, !prof !2
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_entered(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !3
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_entered_unguarded(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, 8
  br i1 %done, label %exit, label %body, !prof !3
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_run(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !4
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

define void @never_run_unguarded(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %done = icmp eq i32 %i, 8
  br i1 %done, label %exit, label %body, !prof !4
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

!0 = !{!"branch_weights", i32 100, i32 30}
!1 = !{!"branch_weights", i32 3, i32 -294967296}
!2 = !{!"branch_weights", i32 0, i32 50}
!3 = !{!"branch_weights", i32 50, i32 0}
!4 = !{!"branch_weights", i32 0, i32 0}
