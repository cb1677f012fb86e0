; title: A lane that is only stored
; passes: require<profile-summary>,function(codegenprepare)
; NEON stores a lane directly. With the arithmetic done on the vector, the lane never leaves it.
target triple = "armv7-unknown-linux-gnueabihf"

define void @mark_second(<2 x i32> %pair, ptr %out) #0 {
entry:
  %second = extractelement <2 x i32> %pair, i32 1
  %doubled = shl i32 %second, 1
  %marked = or i32 %doubled, 1
  store i32 %marked, ptr %out, align 4
  ret void
}

attributes #0 = { "target-features"="+neon" }
