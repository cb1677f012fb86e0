; title: A mask that clears nothing
; passes: sccp
; %top has only 8 bits left.
target triple = "x86_64-unknown-linux-gnu"

define void @top_byte(i32 %word, ptr %out) {
entry:
  %top = lshr i32 %word, 24
  %byte = and i32 %top, 255
  store i32 %byte, ptr %out, align 4
  ret void
}
