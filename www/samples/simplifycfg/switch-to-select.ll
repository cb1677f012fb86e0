; title: A switch becomes selects
; passes: simplifycfg
; It only chooses one of three constants.
target triple = "x86_64-unknown-linux-gnu"

define i32 @price(i32 %kind) {
entry:
  switch i32 %kind, label %done [
    i32 10, label %ten
    i32 20, label %twenty
  ], !prof !0

ten:
  br label %done

twenty:
  br label %done

done:
  %price = phi i32 [ 42, %ten ], [ 2, %twenty ], [ 4, %entry ]
  ret i32 %price
}

!0 = !{!"branch_weights", i32 20, i32 50, i32 30}
