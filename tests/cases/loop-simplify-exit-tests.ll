; passes: loop-simplify

define i32 @hoisted_inverted_and_weighed(i32 %n, i32 %m) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %second ]
  %next = add i32 %i, 1
  %over = icmp sge i32 %i, %n
  br i1 %over, label %out, label %second, !prof !0
second:
  %twice = shl i32 %m, 1
  %limit = add i32 %twice, 3
  %under = icmp slt i32 %i, %limit
  br i1 %under, label %head, label %out, !prof !1
out:
  %r = phi i32 [ %i, %head ], [ %i, %second ]
  ret i32 %r
}

define void @no_new_poison(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %second ]
  %next = add nsw i32 %i, 1
  %over = icmp sge i32 %i, %n
  br i1 %over, label %out, label %second
second:
  %found = icmp eq i32 %i, 77
  br i1 %found, label %out, label %head
out:
  ret void
}

define i32 @exits_differ(i32 %n, i32 %m) {
entry:
  br label %head
head:
  %over = icmp sge i32 %m, %n
  br i1 %over, label %out, label %second
second:
  %found = icmp eq i32 %m, 77
  br i1 %found, label %out, label %head
out:
  %r = phi i32 [ 0, %head ], [ 1, %second ]
  ret i32 %r
}

define void @division_may_trap(i32 %n, i32 %m, i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %out, label %second
second:
  %safe = udiv i32 %n, 3
  %unsafe = udiv i32 %safe, %m
  %found = icmp eq i32 %unsafe, 77
  br i1 %found, label %out, label %head
out:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2000000}
!1 = !{!"branch_weights", i32 90000, i32 7}
