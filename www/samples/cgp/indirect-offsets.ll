; title: Offsets across an indirectbr
; passes: require<profile-summary>,function(codegenprepare)
; Both %pc and %operand would have to live across the jump. With %next computed from %operand, one does.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @fetch()
declare void @run(ptr, ptr)

define void @step(ptr %handler) {
entry:
  %pc = call ptr @fetch()
  %operand = getelementptr inbounds i8, ptr %pc, i64 1
  indirectbr ptr %handler, [label %push, label %halt]

push:
  %next = getelementptr inbounds i8, ptr %pc, i64 5
  call void @run(ptr %operand, ptr %next)
  ret void

halt:
  ret void
}
