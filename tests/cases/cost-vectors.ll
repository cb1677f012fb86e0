; passes: print<cost-model>
; flags: -cost-kind=all
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @sse2(<4 x i8> %b, <8 x i16> %w, <4 x i32> %d, <8 x i64> %q, <8 x float> %f, <4 x i1> %m, ptr %p, i32 %i) "target-cpu"="x86-64" {
  %split = add <8 x i64> %q, %q
  %bytes = mul <4 x i8> %b, %b
  %widened = zext <4 x i8> %b to <4 x i32>
  %words = mul <4 x i32> %widened, %widened
  %uniform = ashr <8 x i64> %q, splat (i64 3)
  %constant = shl <4 x i32> %d, <i32 1, i32 2, i32 3, i32 4>
  %variable = lshr <8 x i16> %w, %w
  %divided = sdiv <4 x i32> %d, %d
  %by.seven = udiv <8 x i16> %w, splat (i16 7)
  %modulus = frem <8 x float> %f, %f
  %packed = trunc <8 x i64> %q to <8 x i8>
  %converted = fptoui <8 x float> %f to <8 x i64>
  %bits = bitcast <4 x i1> %m to i4
  %unsigned = icmp ule <4 x i32> %d, %d
  %unordered = fcmp ueq <8 x float> %f, %f
  %blended = select <4 x i1> %m, <4 x i8> %b, <4 x i8> %b
  %lane = extractelement <8 x float> %f, i32 5
  %any.lane = extractelement <8 x i64> %q, i32 %i
  %inserted = insertelement <4 x i8> %b, i8 1, i32 2
  %broadcast = shufflevector <8 x i16> %w, <8 x i16> poison, <8 x i32> zeroinitializer
  %reversed = shufflevector <4 x i8> %b, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %mixed = shufflevector <8 x i64> %q, <8 x i64> %split, <8 x i32> <i32 12, i32 14, i32 0, i32 poison, i32 4, i32 6, i32 8, i32 10>
  %upper = shufflevector <8 x float> %f, <8 x float> poison, <2 x i32> <i32 6, i32 7>
  %joined = shufflevector <4 x i32> %d, <4 x i32> %words, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %three = load <3 x i16>, ptr %p, align 2
  store <4 x i32> splat (i32 1), ptr %p, align 4
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %d)
  %floor = call <8 x float> @llvm.floor.v8f32(<8 x float> %f)
  %greatest = call i64 @llvm.vector.reduce.smax.v8i64(<8 x i64> %q)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %d)
  ret void
}

define void @sse4(<4 x i8> %b, <8 x i16> %w, <4 x i32> %d, <8 x i64> %q, <8 x float> %f, <4 x i1> %m, ptr %p, i32 %i) "target-cpu"="x86-64-v2" {
  %split = add <8 x i64> %q, %q
  %bytes = mul <4 x i8> %b, %b
  %widened = zext <4 x i8> %b to <4 x i32>
  %words = mul <4 x i32> %widened, %widened
  %uniform = ashr <8 x i64> %q, splat (i64 3)
  %constant = shl <4 x i32> %d, <i32 1, i32 2, i32 3, i32 4>
  %variable = lshr <8 x i16> %w, %w
  %divided = sdiv <4 x i32> %d, %d
  %by.seven = udiv <8 x i16> %w, splat (i16 7)
  %modulus = frem <8 x float> %f, %f
  %packed = trunc <8 x i64> %q to <8 x i8>
  %converted = fptoui <8 x float> %f to <8 x i64>
  %bits = bitcast <4 x i1> %m to i4
  %unsigned = icmp ule <4 x i32> %d, %d
  %unordered = fcmp ueq <8 x float> %f, %f
  %blended = select <4 x i1> %m, <4 x i8> %b, <4 x i8> %b
  %lane = extractelement <8 x float> %f, i32 5
  %any.lane = extractelement <8 x i64> %q, i32 %i
  %inserted = insertelement <4 x i8> %b, i8 1, i32 2
  %broadcast = shufflevector <8 x i16> %w, <8 x i16> poison, <8 x i32> zeroinitializer
  %reversed = shufflevector <4 x i8> %b, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %mixed = shufflevector <8 x i64> %q, <8 x i64> %split, <8 x i32> <i32 12, i32 14, i32 0, i32 poison, i32 4, i32 6, i32 8, i32 10>
  %upper = shufflevector <8 x float> %f, <8 x float> poison, <2 x i32> <i32 6, i32 7>
  %joined = shufflevector <4 x i32> %d, <4 x i32> %words, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %three = load <3 x i16>, ptr %p, align 2
  store <4 x i32> splat (i32 1), ptr %p, align 4
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %d)
  %floor = call <8 x float> @llvm.floor.v8f32(<8 x float> %f)
  %greatest = call i64 @llvm.vector.reduce.smax.v8i64(<8 x i64> %q)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %d)
  ret void
}

define void @avx2(<4 x i8> %b, <8 x i16> %w, <4 x i32> %d, <8 x i64> %q, <8 x float> %f, <4 x i1> %m, ptr %p, i32 %i) "target-cpu"="x86-64-v3" {
  %split = add <8 x i64> %q, %q
  %bytes = mul <4 x i8> %b, %b
  %widened = zext <4 x i8> %b to <4 x i32>
  %words = mul <4 x i32> %widened, %widened
  %uniform = ashr <8 x i64> %q, splat (i64 3)
  %constant = shl <4 x i32> %d, <i32 1, i32 2, i32 3, i32 4>
  %variable = lshr <8 x i16> %w, %w
  %divided = sdiv <4 x i32> %d, %d
  %by.seven = udiv <8 x i16> %w, splat (i16 7)
  %modulus = frem <8 x float> %f, %f
  %packed = trunc <8 x i64> %q to <8 x i8>
  %converted = fptoui <8 x float> %f to <8 x i64>
  %bits = bitcast <4 x i1> %m to i4
  %unsigned = icmp ule <4 x i32> %d, %d
  %unordered = fcmp ueq <8 x float> %f, %f
  %blended = select <4 x i1> %m, <4 x i8> %b, <4 x i8> %b
  %lane = extractelement <8 x float> %f, i32 5
  %any.lane = extractelement <8 x i64> %q, i32 %i
  %inserted = insertelement <4 x i8> %b, i8 1, i32 2
  %broadcast = shufflevector <8 x i16> %w, <8 x i16> poison, <8 x i32> zeroinitializer
  %reversed = shufflevector <4 x i8> %b, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %mixed = shufflevector <8 x i64> %q, <8 x i64> %split, <8 x i32> <i32 12, i32 14, i32 0, i32 poison, i32 4, i32 6, i32 8, i32 10>
  %upper = shufflevector <8 x float> %f, <8 x float> poison, <2 x i32> <i32 6, i32 7>
  %joined = shufflevector <4 x i32> %d, <4 x i32> %words, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %three = load <3 x i16>, ptr %p, align 2
  store <4 x i32> splat (i32 1), ptr %p, align 4
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %d)
  %floor = call <8 x float> @llvm.floor.v8f32(<8 x float> %f)
  %greatest = call i64 @llvm.vector.reduce.smax.v8i64(<8 x i64> %q)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %d)
  ret void
}

define void @avx512(<4 x i8> %b, <8 x i16> %w, <4 x i32> %d, <8 x i64> %q, <8 x float> %f, <4 x i1> %m, ptr %p, i32 %i) "target-cpu"="x86-64-v4" {
  %split = add <8 x i64> %q, %q
  %bytes = mul <4 x i8> %b, %b
  %widened = zext <4 x i8> %b to <4 x i32>
  %words = mul <4 x i32> %widened, %widened
  %uniform = ashr <8 x i64> %q, splat (i64 3)
  %constant = shl <4 x i32> %d, <i32 1, i32 2, i32 3, i32 4>
  %variable = lshr <8 x i16> %w, %w
  %divided = sdiv <4 x i32> %d, %d
  %by.seven = udiv <8 x i16> %w, splat (i16 7)
  %modulus = frem <8 x float> %f, %f
  %packed = trunc <8 x i64> %q to <8 x i8>
  %converted = fptoui <8 x float> %f to <8 x i64>
  %bits = bitcast <4 x i1> %m to i4
  %unsigned = icmp ule <4 x i32> %d, %d
  %unordered = fcmp ueq <8 x float> %f, %f
  %blended = select <4 x i1> %m, <4 x i8> %b, <4 x i8> %b
  %lane = extractelement <8 x float> %f, i32 5
  %any.lane = extractelement <8 x i64> %q, i32 %i
  %inserted = insertelement <4 x i8> %b, i8 1, i32 2
  %broadcast = shufflevector <8 x i16> %w, <8 x i16> poison, <8 x i32> zeroinitializer
  %reversed = shufflevector <4 x i8> %b, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %mixed = shufflevector <8 x i64> %q, <8 x i64> %split, <8 x i32> <i32 12, i32 14, i32 0, i32 poison, i32 4, i32 6, i32 8, i32 10>
  %upper = shufflevector <8 x float> %f, <8 x float> poison, <2 x i32> <i32 6, i32 7>
  %joined = shufflevector <4 x i32> %d, <4 x i32> %words, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %three = load <3 x i16>, ptr %p, align 2
  store <4 x i32> splat (i32 1), ptr %p, align 4
  %masked = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %d)
  %floor = call <8 x float> @llvm.floor.v8f32(<8 x float> %f)
  %greatest = call i64 @llvm.vector.reduce.smax.v8i64(<8 x i64> %q)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %d)
  ret void
}

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, <4 x i1>, <4 x i32>)
declare <8 x float> @llvm.floor.v8f32(<8 x float>)
declare i64 @llvm.vector.reduce.smax.v8i64(<8 x i64>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
