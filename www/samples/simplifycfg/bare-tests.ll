; title: A branch right after a branch
; passes: simplifycfg
; Both conditions are at hand, so one branch on the two will do.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define i32 @either(i1 %a, i1 %b) {
entry:
  br i1 %a, label %done, label %second, !prof !0

second:
  br i1 %b, label %done, label %work, !prof !1

work:
  call void @left()
  br label %done

done:
  %result = phi i32 [ 1, %entry ], [ 2, %second ], [ 0, %work ]
  ret i32 %result
}

!0 = !{!"branch_weights", i32 1, i32 4}
!1 = !{!"branch_weights", i32 1, i32 1}
