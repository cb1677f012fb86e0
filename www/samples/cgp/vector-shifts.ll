; title: Shifting by a select of splats
; passes: require<profile-summary>,function(codegenprepare)
; SSE2 shifts all lanes by one amount only. A shift and a funnel shift are each done twice, and selected.
target triple = "x86_64-unknown-linux-gnu"

declare <4 x i32> @llvm.fshl.v4i32(<4 x i32>, <4 x i32>, <4 x i32>)

define <4 x i32> @scramble(<4 x i32> %x, <4 x i1> %far) {
entry:
  %distance = select <4 x i1> %far, <4 x i32> splat (i32 8), <4 x i32> splat (i32 1)
  %shifted = lshr <4 x i32> %x, %distance
  %turn = select <4 x i1> %far, <4 x i32> splat (i32 5), <4 x i32> splat (i32 3)
  %rotated = call <4 x i32> @llvm.fshl.v4i32(<4 x i32> %shifted, <4 x i32> %shifted, <4 x i32> %turn)
  ret <4 x i32> %rotated
}
