; passes: spec-phis
; llvm: none
; A phi with one value, behind two edges from the same switch. Merging those edges can fold the phi
; away while spec-phis still holds it; LLVM 12 crashes here. The function returns 2 * %base + 510.
target triple = "x86_64-unknown-linux-gnu"
define i64 @uniform(i8 %way, i64 %base) {
entry:
  switch i8 %way, label %other [
    i8 0, label %join
    i8 1, label %join
  ]
other:
  br label %join
join:
  %k = phi i64 [ 255, %other ], [ 255, %entry ], [ 255, %entry ]
  %once = add i64 %k, %base
  %twice = add i64 %base, %k
  %sum = add i64 %once, %twice
  ret i64 %sum
}
