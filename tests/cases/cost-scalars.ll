; passes: print<cost-model>
; flags: -cost-kind=all
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@near = dso_local global [8 x i32] zeroinitializer
@far = external global [8 x i32]

define i32 @arithmetic(i32 %a, i64 %b, i128 %c, double %d, i1 %p, i1 %q) {
  %product = mul i64 %b, %b
  %wide = mul i128 %c, %c
  %negated = mul i32 %a, -8
  %quotient = sdiv i32 %a, 7
  %shifted = udiv i32 %a, 8
  %rounded = srem i32 %a, 8
  %remainder = urem i64 %b, %b
  %ratio = fdiv double %d, %d
  %modulus = frem double %d, %d
  %less = icmp ult i128 %c, 5
  %unequal = fcmp one double %d, %d
  %either = select i1 %p, double %d, double 1.000000e+00
  %both = select i1 %p, i1 %q, i1 false
  %frozen = freeze i32 %a
  ret i32 %frozen
}

define void @casts(ptr %p, i32 %a, i64 %b, float %f, half %h) {
  %byte = load i8, ptr %p, align 1
  %joined = sext i8 %byte to i32
  %cleared = zext i32 %a to i64
  %extended = sext i32 %a to i64
  %low = trunc i64 %b to i7
  %address = ptrtoint ptr %p to i64
  %pointer = inttoptr i32 %a to ptr
  %bits = bitcast float %f to i32
  %unsigned = uitofp i64 %b to float
  %narrow = fptosi float %f to i8
  %single = fpext half %h to float
  ret void
}

define void @memory(ptr %p, i64 %i) {
entry:
  %fixed = alloca i32, align 4
  %varying = alloca i32, i64 %i, align 4
  %same = getelementptr i32, ptr %p, i64 0
  %scaled = getelementptr i32, ptr %p, i64 %i
  %odd = getelementptr [3 x i32], ptr %p, i64 %i
  %twice = getelementptr [2 x i32], ptr %p, i64 %i, i64 %i
  %absolute = getelementptr i32, ptr @near, i64 %i
  %indirect = getelementptr i32, ptr @far, i64 %i
  store i32 1, ptr %scaled, align 4
  store double 1.000000e+00, ptr %p, align 8
  %pair = load { i32, i32 }, ptr %p, align 4
  %first = extractvalue { i32, i32 } %pair, 0
  %changed = insertvalue { i32, i32 } %pair, i32 1, 0
  br label %end

end:
  %merged = phi i32 [ %first, %entry ]
  unreachable
}

define void @calls(ptr %p, i32 %a, i64 %b, double %d) {
  %printed = call i32 (ptr, ...) @printf(ptr %p, i32 %a, i32 %a)
  call void %p(i32 %a, i32 %a)
  %inlined = call double @sqrt(double %d)
  call void @llvm.assume(i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 %b, i1 false)
  %ones = call i64 @llvm.ctpop.i64(i64 %b)
  %zeros = call i32 @llvm.ctlz.i32(i32 %a, i1 true)
  %rotated = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 3)
  %funnelled = call i32 @llvm.fshl.i32(i32 %a, i32 1, i32 %a)
  %checked = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %b, i64 %b)
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 1)
  %fused = call double @llvm.fmuladd.f64(double %d, double %d, double %d)
  %sine = call double @llvm.sin.f64(double %d)
  %power = call double @llvm.powi.f64.i32(double %d, i32 -5)
  ret void
}

declare i32 @printf(ptr, ...)
declare double @sqrt(double)
declare void @llvm.assume(i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.fshl.i32(i32, i32, i32)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare double @llvm.fmuladd.f64(double, double, double)
declare double @llvm.sin.f64(double)
declare double @llvm.powi.f64.i32(double, i32)
