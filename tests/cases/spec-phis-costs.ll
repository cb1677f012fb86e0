; passes: spec-phis
; llvm: 12
target triple = "x86_64-unknown-linux-gnu"
declare i32 @llvm.smax.i32(i32, i32)

; %x pays for the add and the xor, which are then free for %y.
define i64 @shared(i1 %c, i64 %a) {
top:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %x = phi i64 [ 4294967295, %left ], [ 2147483648, %top ]
  %y = phi i64 [ 1, %left ], [ %a, %top ]
  %both = and i64 %x, %y
  %sum = add i64 %both, %y
  ret i64 %sum
}

; A constant of 64 bits is no immediate, so folding saves nothing.
define i64 @wide(i1 %c, i64 %a) {
top:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %x = phi i64 [ 1099511627776, %left ], [ %a, %top ]
  %sum = add i64 %a, %x
  ret i64 %sum
}

; An address costs nothing to copy. The unnamed values are numbered anew.
define i32 @address(i1 %0, i32* %1, i32 %2) {
  br i1 %0, label %4, label %5
4:
  br label %5
5:
  %6 = phi i64 [ 3, %4 ], [ 0, %3 ]
  %7 = phi i32 [ 5, %4 ], [ 6, %3 ]
  %8 = getelementptr i32, i32* %1, i64 %6
  %9 = call i32 @llvm.smax.i32(i32 %2, i32 %7)
  store i32 %9, i32* %8, align 4
  ret i32 %9
}

; Merging the two edges from %top also folds %same.
define i32 @parallel(i8 %way, i32 %a) {
top:
  switch i8 %way, label %left [
    i8 0, label %join
    i8 1, label %join
  ]
left:
  br label %join
join:
  %x = phi i32 [ 7, %top ], [ 9, %left ], [ 7, %top ]
  %same = phi i32 [ %a, %top ], [ %a, %left ], [ %a, %top ]
  %product = mul i32 %x, %same
  ret i32 %product
}
