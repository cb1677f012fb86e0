; title: A pair that is stored in halves
; passes: require<profile-summary>,function(codegenprepare)
; The float would have to move to an integer register to be joined. Two stores are cheaper.
target triple = "x86_64-unknown-linux-gnu"

define void @save_pair(ptr %pair, i32 %count, float %weight) {
entry:
  %bits = bitcast float %weight to i32
  %wide = zext i32 %bits to i64
  %high = shl nuw i64 %wide, 32
  %low = zext i32 %count to i64
  %both = or disjoint i64 %high, %low
  store i64 %both, ptr %pair, align 8
  ret void
}
