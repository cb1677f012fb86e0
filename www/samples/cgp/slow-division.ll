; title: Bypassing a slow division
; passes: require<profile-summary>,function(codegenprepare)
; flags: -bypass-slow-division
; llvm: llc
; llc -O2 tests whether both operands fit 32 bits, and then divides in 32. The remainder comes along for free.
target triple = "x86_64-unknown-linux-gnu"

define i64 @digits(i64 %n, i64 %base) #0 {
entry:
  %rest = udiv i64 %n, %base
  %digit = urem i64 %n, %base
  %sum = add i64 %rest, %digit
  ret i64 %sum
}

attributes #0 = { "target-cpu"="x86-64" }
