; title: An extension joins its load
; passes: require<profile-summary>,function(codegenprepare)
; %next cannot overflow, so it may be computed in 64 bits. The extension then reaches the load, which does it
; for free. For %area the same trial finds no load, and is undone.
target triple = "x86_64-unknown-linux-gnu"

define i64 @successor(ptr %counter, i32 %a, i32 %b, i1 %wanted) {
entry:
  %count = load i32, ptr %counter, align 4
  br i1 %wanted, label %step, label %other

step:
  %next = add nsw i32 %count, 1
  %wide = sext i32 %next to i64
  ret i64 %wide

other:
  %product = mul nsw i32 %a, %b
  %area = sext i32 %product to i64
  ret i64 %area
}
