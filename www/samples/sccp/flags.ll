; title: Arithmetic that cannot wrap
; passes: sccp
; A byte times 3, plus 7, fits in 16 bits with or without a sign.
target triple = "x86_64-unknown-linux-gnu"

define void @scale(i8 %byte, ptr %out) {
entry:
  %wide = zext i8 %byte to i32
  %scaled = mul i32 %wide, 3
  %moved = add i32 %scaled, 7
  %short = trunc i32 %moved to i16
  store i16 %short, ptr %out, align 2
  ret void
}
