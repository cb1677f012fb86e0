; title: Mostly empty blocks
; passes: require<profile-summary>,function(codegenprepare)
; Three blocks only jump to %join. The common case's block goes; the rare one's stays, so that its copy stays rare;
; and the last must stay, because the phi tells it from the direct edge.
target triple = "x86_64-unknown-linux-gnu"

define i32 @price(i32 %kind) {
entry:
  switch i32 %kind, label %other [
    i32 1, label %rare
    i32 2, label %common
  ], !prof !0

rare:
  br label %join

common:
  br label %join

other:
  br label %join

join:
  %price = phi i32 [ 70, %rare ], [ 20, %common ], [ 5, %other ]
  ret i32 %price
}

!0 = !{!"branch_weights", i32 15, i32 5, i32 80}
