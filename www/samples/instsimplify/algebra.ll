; title: Identities
; passes: instsimplify
; Each result is a value that exists already, and one simplification leads to the next.
target triple = "x86_64-unknown-linux-gnu"

define i32 @undo(i32 %x, i32 %y) {
entry:
  %difference = sub i32 %y, %x
  %sum = add i32 %x, %difference
  %nothing = xor i32 %sum, %y
  %same = or i32 %x, %nothing
  %scaled = mul nsw i32 %same, 12
  %result = sdiv i32 %scaled, 12
  ret i32 %result
}
