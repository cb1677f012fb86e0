; title: Dead blocks
; passes: require<profile-summary>,function(codegenprepare)
; Folding the constant branch cuts off %trace, and with it %flush. What is left falls into one block.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @log(i32)
declare void @sync()

define i32 @twice(i32 %x) {
entry:
  br i1 false, label %trace, label %work

trace:
  %is.full = call i1 @log(i32 %x)
  br i1 %is.full, label %flush, label %work

flush:
  call void @sync()
  br label %work

work:
  %doubled = shl i32 %x, 1
  ret i32 %doubled
}
