; An irreducible loop with a profile's header weights, and a call that may unwind.

declare void @work(i32)
declare i1 @again()
declare i32 @personality(...)

define void @tangle(i1 %c) !prof !0 {
entry:
  br i1 %c, label %left, label %right, !prof !1
left:
  call void @work(i32 0)
  %l = call i1 @again()
  br i1 %l, label %right, label %end, !prof !2, !irr_loop !3
right:
  call void @work(i32 1)
  %r = call i1 @again()
  br i1 %r, label %left, label %end, !prof !2, !irr_loop !4
end:
  ret void
}

define i32 @"may throw"() personality ptr @personality {
  invoke void @work(i32 2) to label %1 unwind label %pad
1:
  ret i32 0
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 3, i32 1}
!3 = !{!"loop_header_weight", i64 3000}
!4 = !{!"loop_header_weight", i64 1000}
