; title: Testing for a power of two
; passes: require<profile-summary>,function(codegenprepare)
; Plain x86-64 has no popcnt, so the count gives way to x ^ (x - 1) > x - 1.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @llvm.ctpop.i32(i32)

define i1 @is_power_of_two(i32 %x) {
entry:
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %single = icmp eq i32 %ones, 1
  ret i1 %single
}
