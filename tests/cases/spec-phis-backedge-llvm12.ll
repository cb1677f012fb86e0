; passes: spec-phis
; llvm: none
; A header phi with a constant input, and a critical back edge carrying loop metadata.
target triple = "x86_64-unknown-linux-gnu"
define i32 @climb(i32 %step, i32 %limit) {
entry:
  br label %loop
loop:
  %height = phi i32 [ 5, %entry ], [ %higher, %loop ]
  %higher = add i32 %step, %height
  %below = icmp slt i32 %higher, %limit
  br i1 %below, label %loop, label %top, !llvm.loop !0
top:
  ret i32 %higher
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
