; passes: break-crit-edges
; jump -> shared is critical, and an ordinary edge split cannot handle it.
@targets = constant [2 x ptr] [ptr blockaddress(@hop, %shared), ptr blockaddress(@hop, %alone)]
define i32 @hop(i1 %direct, ptr %where) {
entry:
  br i1 %direct, label %shared, label %jump
jump:
  indirectbr ptr %where, [label %shared, label %alone]
shared:
  %from = phi i32 [ 1, %entry ], [ 2, %jump ]
  ret i32 %from
alone:
  ret i32 3
}
