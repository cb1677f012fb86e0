; title: From __builtin_expect to weights
; passes: lower-expect
; likely(p && n > 0) weighs two branches, one of them through the phi. The switch has a stated probability.
define i32 @handle(ptr %p, i64 %n) {
entry:
  %present = icmp ne ptr %p, null
  br i1 %present, label %sized, label %check

sized:
  %positive = icmp sgt i64 %n, 0
  br label %check

check:
  %both = phi i1 [ false, %entry ], [ %positive, %sized ]
  %wide = zext i1 %both to i64
  %hinted = call i64 @llvm.expect.i64(i64 %wide, i64 1)
  %valid = icmp ne i64 %hinted, 0
  br i1 %valid, label %dispatch, label %fail

dispatch:
  %size = call i64 @llvm.expect.with.probability.i64(i64 %n, i64 1, double 7.500000e-01)
  switch i64 %size, label %fail [
    i64 1, label %byte
    i64 4, label %word
  ]

byte:
  ret i32 8

word:
  ret i32 32

fail:
  ret i32 -1
}

declare i64 @llvm.expect.i64(i64, i64)
declare i64 @llvm.expect.with.probability.i64(i64, i64, double)
