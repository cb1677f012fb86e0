; passes: print<loops>
; The store is independent of the inner loop's other iterations, and not of the outer loop's.
define void @fill(ptr %p, i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  store i32 0, ptr %p, !llvm.access.group !3
  br i1 %c, label %inner, label %next, !llvm.loop !1
next:
  br label %outer, !llvm.loop !0
}

!0 = distinct !{!0}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.parallel_accesses", !3}
!3 = distinct !{}
