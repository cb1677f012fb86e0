; passes: loop-rotate
target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)
declare i1 @test()
declare void @barrier() convergent
declare void @llvm.experimental.noalias.scope.decl(metadata)

; The inner header leaves both loops, so the guard's edge is an exit of the outer one.
define i32 @nested(i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.latch ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner.latch ]
  %is_over = icmp sge i32 %j, %n
  br i1 %is_over, label %exit, label %body
body:
  %found = call i1 @test()
  br i1 %found, label %outer.latch, label %inner.latch
inner.latch:
  call void @work(i32 %j)
  %j.next = add i32 %j, 1
  br label %inner, !llvm.loop !0
outer.latch:
  %i.next = mul i32 %j, 3
  br label %outer
exit:
  ret i32 %j
}

; The latch exits too, but %last serves only the header's exit.
define i32 @exit_only_phi(ptr %p) {
entry:
  br label %head
head:
  %last = phi i32 [ 0, %entry ], [ %value, %body ]
  %more = call i1 @test()
  br i1 %more, label %body, label %end
body:
  %value = load volatile i32, ptr %p, align 4
  %is_bad = icmp slt i32 %value, 0
  br i1 %is_bad, label %bad, label %head
end:
  ret i32 %last
bad:
  ret i32 -1
}

define void @scopes(ptr %p, ptr %q) {
entry:
  br label %head
head:
  call void @llvm.experimental.noalias.scope.decl(metadata !6)
  %value = load i32, ptr %p, align 4, !alias.scope !6
  %more = icmp ne i32 %value, 0
  br i1 %more, label %body, label %exit
body:
  store i32 %value, ptr %q, align 4, !noalias !6
  br label %head
exit:
  ret void
}

define void @convergent() {
entry:
  br label %head
head:
  call void @barrier()
  %more = call i1 @test()
  br i1 %more, label %body, label %exit
body:
  call void @work(i32 0)
  br label %head
exit:
  ret void
}

; Under minsize, only the loop that is to be vectorised is rotated.
define void @small() minsize {
entry:
  br label %first
first:
  %more = call i1 @test()
  br i1 %more, label %first.body, label %second
first.body:
  call void @work(i32 0)
  br label %first
second:
  %again = call i1 @test()
  br i1 %again, label %second.body, label %exit
second.body:
  call void @work(i32 1)
  br label %second, !llvm.loop !2
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.vectorize.enable", i1 true}
!4 = distinct !{!4, !"domain"}
!5 = distinct !{!5, !4, !"p"}
!6 = !{!5}
