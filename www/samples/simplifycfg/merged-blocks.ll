; title: Blocks in a row become one
; passes: simplifycfg
; Each block has one way in and one way on.
target triple = "x86_64-unknown-linux-gnu"

define i32 @row(i32 %x) {
entry:
  %a = add i32 %x, 1
  br label %middle

middle:
  %b = mul i32 %a, 3
  br label %last

last:
  %c = sub i32 %b, %x
  ret i32 %c
}
