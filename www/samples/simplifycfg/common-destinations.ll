; title: Two tests, one branch
; passes: simplifycfg
; x > 0 && y + 1 < 8. The second test is cheap and safe, so it always runs.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define void @inside(i32 %x, i32 %y) {
entry:
  %is_positive = icmp sgt i32 %x, 0
  br i1 %is_positive, label %second, label %done, !prof !0

second:
  %next = add i32 %y, 1
  %fits = icmp ult i32 %next, 8
  br i1 %fits, label %work, label %done, !prof !1

work:
  call void @left()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 3, i32 1}
!1 = !{!"branch_weights", i32 9, i32 1}
