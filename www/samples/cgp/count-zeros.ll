; title: A guard for counting zeros
; passes: require<profile-summary>,function(codegenprepare)
; The i386's bsf leaves its result undefined for zero, so a branch supplies the 32. Try x86-64, which needs none.
target triple = "i386-unknown-linux-gnu"

declare i32 @llvm.cttz.i32(i32, i1)

define i32 @alignment(i32 %address) {
entry:
  %zeros = call i32 @llvm.cttz.i32(i32 %address, i1 false)
  %bytes = shl i32 1, %zeros
  ret i32 %bytes
}
