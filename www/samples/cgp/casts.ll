; title: Casts that cost nothing
; passes: require<profile-summary>,function(codegenprepare)
; A pointer and its integer are one register, so the ptrtoint moves to its users. The trunc is a real
; change of register on x86-64. Pick RISC-V, whose registers all have 64 bits, and it moves too.
target triple = "x86_64-unknown-linux-gnu"

define i64 @hash(ptr %key, i64 %seed, i1 %salted) {
entry:
  %bits = ptrtoint ptr %key to i64
  %low = trunc i64 %seed to i32
  br i1 %salted, label %mix, label %plain

mix:
  %salt = mul i32 %low, 31
  %wide = zext i32 %salt to i64
  %mixed = xor i64 %bits, %wide
  ret i64 %mixed

plain:
  ret i64 %bits
}
