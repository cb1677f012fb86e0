; title: Recognising bitreverse
; passes: require<profile-summary>,function(codegenprepare)
; Three rounds of swaps reverse a byte. With GFNI, x86-64 does that at once.
target triple = "x86_64-unknown-linux-gnu"

define i8 @mirror(i8 %x) #0 {
entry:
  %nibbles = call i8 @llvm.fshl.i8(i8 %x, i8 %x, i8 4)
  %pairs.down = lshr i8 %nibbles, 2
  %pairs.low = and i8 %pairs.down, 51
  %pairs.up = shl i8 %nibbles, 2
  %pairs.high = and i8 %pairs.up, -52
  %pairs = or i8 %pairs.low, %pairs.high
  %bits.down = lshr i8 %pairs, 1
  %bits.low = and i8 %bits.down, 85
  %bits.up = shl i8 %pairs, 1
  %bits.high = and i8 %bits.up, -86
  %bits = or i8 %bits.low, %bits.high
  ret i8 %bits
}

declare i8 @llvm.fshl.i8(i8, i8, i8)

attributes #0 = { "target-features"="+gfni" }
