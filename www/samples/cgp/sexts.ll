; title: Two indices share one extension
; passes: require<profile-summary>,function(codegenprepare)
; Each index is extended by itself. Once the additions are done in 64 bits, both extend %i, and the second
; extension goes.
target triple = "aarch64-unknown-linux-gnu"

define i32 @neighbours(ptr %array, i32 %i) {
entry:
  %before = add nsw i32 %i, -1
  %left = sext i32 %before to i64
  %left.at = getelementptr inbounds i32, ptr %array, i64 %left
  %a = load i32, ptr %left.at, align 4
  %after = add nsw i32 %i, 1
  %right = sext i32 %after to i64
  %right.at = getelementptr inbounds i32, ptr %array, i64 %right
  %b = load i32, ptr %right.at, align 4
  %sum = add i32 %a, %b
  ret i32 %sum
}
