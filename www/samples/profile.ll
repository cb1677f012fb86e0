; title: A loop with profile counts
; passes: break-crit-edges,spec-phis
; step: 3
; Counts the Collatz steps from n down to 1.
; The weights are what calling it for each n from 1 to 1000 gives.
target triple = "x86_64-unknown-linux-gnu"

define i32 @collatz(i64 %start) !prof !0 {
top:
  %one = icmp eq i64 %start, 1
  br i1 %one, label %end, label %loop, !prof !1

loop:
  %n = phi i64 [ %start, %top ], [ %m, %next ]
  %i = phi i32 [ 0, %top ], [ %j, %next ]
  %low = trunc i64 %n to i1
  br i1 %low, label %odd, label %even, !prof !2

odd:
  %x3 = mul i64 %n, 3
  %up = add i64 %x3, 1
  br label %next

even:
  %down = lshr i64 %n, 1
  br label %next

next:
  %m = phi i64 [ %up, %odd ], [ %down, %even ]
  %j = add i32 %i, 1
  %more = icmp ne i64 %m, 1
  br i1 %more, label %loop, label %end, !prof !3

end:
  %steps = phi i32 [ 0, %top ], [ %j, %next ]
  ret i32 %steps
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1, i32 999}
!2 = !{!"branch_weights", i32 19653, i32 39889}
!3 = !{!"branch_weights", i32 58543, i32 999}
