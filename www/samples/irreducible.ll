; title: An irreducible loop
; passes: break-crit-edges
; step: 2
; Either player may move first, so the cycle has two entries and no header.
declare i1 @move(i32)

define i32 @game(i1 %toss) {
top:
  br i1 %toss, label %you, label %me

you:
  %on = call i1 @move(i32 1)
  br i1 %on, label %me, label %end

me:
  %go = call i1 @move(i32 2)
  br i1 %go, label %you, label %end

end:
  %won = phi i32 [ 2, %you ], [ 1, %me ]
  ret i32 %won
}
