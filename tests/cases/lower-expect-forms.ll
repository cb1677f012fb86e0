; passes: lower-expect

define i32 @tests(i32 %n, i1 %c, i32 %unknown) {
entry:
  %flag = call i1 @llvm.expect.i1(i1 %c, i1 false)
  %direct = select i1 %flag, i32 1, i32 2
  %rare = call i32 @llvm.expect.with.probability.i32(i32 %n, i32 7, double 1.250000e-01)
  %equal = icmp eq i32 %rare, 7
  %compared = select i1 %equal, i32 1, i32 2
  %less = icmp slt i32 %rare, 7
  %ordered = select i1 %less, i32 1, i32 2
  %vague = call i32 @llvm.expect.i32(i32 %n, i32 %unknown)
  %zero = icmp eq i32 %vague, 0
  br i1 %zero, label %too_late, label %default

too_late:
  br i1 %flag, label %default, label %done

default:
  %key = call i32 @llvm.expect.i32(i32 %n, i32 9)
  switch i32 %key, label %done [
    i32 1, label %too_late
  ]

done:
  ret i32 0
}

define i32 @through_a_negated_phi(i1 %a, i1 %b) {
entry:
  br i1 %a, label %side, label %second

second:
  br i1 %b, label %join, label %side

side:
  br label %join

join:
  %either = phi i1 [ true, %second ], [ false, %side ]
  %neither = xor i1 %either, true
  %wide = sext i1 %neither to i32
  %hinted = call i32 @llvm.expect.i32(i32 %wide, i32 -1)
  ret i32 %hinted
}

declare i1 @llvm.expect.i1(i1, i1)
declare i32 @llvm.expect.i32(i32, i32)
declare i32 @llvm.expect.with.probability.i32(i32, i32, double)
