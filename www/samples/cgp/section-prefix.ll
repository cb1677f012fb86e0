; title: A section for hot code
; passes: require<profile-summary>,function(codegenprepare)
; The loop's count is above the profile's hot threshold, so the function is sent to .text.hot.
target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)

define void @spin(i32 %n) !prof !0 {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !prof !1

done:
  ret void
}

!llvm.module.flags = !{!2}

!0 = !{!"function_entry_count", i64 10}
!1 = !{!"branch_weights", i32 4990, i32 10}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!4, !5, !6, !7, !8, !9, !10, !11}
!4 = !{!"ProfileFormat", !"InstrProf"}
!5 = !{!"TotalCount", i64 5011}
!6 = !{!"MaxCount", i64 5000}
!7 = !{!"MaxInternalCount", i64 5000}
!8 = !{!"MaxFunctionCount", i64 10}
!9 = !{!"NumCounts", i64 3}
!10 = !{!"NumFunctions", i64 2}
!11 = !{!"DetailedSummary", !12}
!12 = !{!13, !14}
!13 = !{i32 990000, i64 5000, i32 1}
!14 = !{i32 999999, i64 1, i32 3}
