; title: The weights of "a or b" pass back to a
; passes: jump-threading
; Only the whole condition is marked as unlikely. After threading, %entry goes to %fail directly, and keeps the hint.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @is_broken()
declare void @report()

define void @check(i1 %is_missing) {
entry:
  br i1 %is_missing, label %either, label %second

second:
  %broken = call i1 @is_broken()
  br label %either

either:
  %is_bad = phi i1 [ true, %entry ], [ %broken, %second ]
  br i1 %is_bad, label %fail, label %done, !prof !0

fail:
  call void @report()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 99}
