; title: A gather gets a scalar base
; passes: require<profile-summary>,function(codegenprepare)
; All four addresses start from %table. The instruction takes that in an ordinary register, so the vector of
; pointers is not needed.
target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

define <4 x i32> @look_up(ptr %table, <4 x i64> %keys, <4 x i1> %wanted) {
entry:
  %lane = insertelement <4 x ptr> poison, ptr %table, i64 0
  %tables = shufflevector <4 x ptr> %lane, <4 x ptr> poison, <4 x i32> zeroinitializer
  %places = getelementptr i32, <4 x ptr> %tables, <4 x i64> %keys
  %values = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %places, <4 x i1> %wanted, <4 x i32> poison)
  ret <4 x i32> %values
}
