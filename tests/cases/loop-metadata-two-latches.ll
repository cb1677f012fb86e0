; passes: break-crit-edges
; One header, two latches, each with its own loop metadata.
define void @scan(i32 %rows, i1 %more) {
entry:
  br label %head
head:
  %row = phi i32 [ 0, %entry ], [ %row, %same ], [ %next, %advance ]
  br i1 %more, label %same, label %advance
same:
  br label %head, !llvm.loop !0
advance:
  %next = add i32 %row, 1
  %left = icmp ult i32 %next, %rows
  br i1 %left, label %head, label %exit, !llvm.loop !1
exit:
  ret void
}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !3}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{!"llvm.loop.unroll.count", i32 4}
