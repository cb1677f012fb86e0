; title: Speculating around a phi
; passes: break-crit-edges,spec-phis
; (a + x) ^ (a * y) ^ (b - y), where x is 7 or 11, and y is 9 or b.
; Copying one add saves two constants, so %x is speculated.
; Copying a mul and a sub saves only one, so %y is not.
target triple = "x86_64-unknown-linux-gnu"

declare void @note()

define i32 @mix(i1 %c, i32 %a, i32 %b) {
top:
  br i1 %c, label %side, label %join

side:
  call void @note()
  br label %join

join:
  %x = phi i32 [ 7, %side ], [ 11, %top ]
  %y = phi i32 [ 9, %side ], [ %b, %top ]
  %sum = add i32 %a, %x
  %prod = mul i32 %a, %y
  %diff = sub i32 %b, %y
  %t = xor i32 %sum, %prod
  %r = xor i32 %t, %diff
  ret i32 %r
}
