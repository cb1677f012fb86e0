; title: Why speculation is refused
; passes: spec-phis
; step: 3
; Five phis of constants, and five reasons for spec-phis to leave one alone.
target triple = "x86_64-unknown-linux-gnu"

define i32 @stubborn(i1 %c, i32 %a, ptr %p) {
top:
  br i1 %c, label %l, label %r

l:
  br label %join

r:
  br label %join

join:
  %zero = phi i32 [ 0, %l ], [ %a, %r ]
  %by = phi i32 [ 3, %l ], [ 5, %r ]
  %k = phi i32 [ 8, %l ], [ 9, %r ]
  %from = phi i32 [ 64, %l ], [ 32, %r ]
  %late = phi i32 [ 1, %l ], [ 2, %r ]
  %s = add i32 %a, %zero
  %q = udiv i32 %s, %by
  %v = load i32, ptr %p
  %w = add i32 %v, %k
  %d = sub i32 %from, %a
  %e = shl i32 %from, %a
  br label %end

end:
  %r1 = xor i32 %q, %w
  %r2 = xor i32 %d, %e
  %r3 = xor i32 %r1, %r2
  %r4 = xor i32 %r3, %late
  ret i32 %r4
}
