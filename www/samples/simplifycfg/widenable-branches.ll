; title: A guard takes a later exit too
; passes: simplifycfg
; As a JIT for Java writes its checks. Both ways to give up become one.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare i1 @llvm.experimental.widenable.condition()
declare void @llvm.experimental.deoptimize.isVoid(...)

define void @guarded(i1 %a, ptr %p) {
entry:
  %may_stay = call i1 @llvm.experimental.widenable.condition()
  %first = and i1 %a, %may_stay
  br i1 %first, label %check, label %early

check:
  %length = load i32, ptr %p, align 4
  %second = icmp sgt i32 %length, 0
  br i1 %second, label %work, label %late

early:
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"(i32 1) ]
  ret void

late:
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"(i32 2) ]
  ret void

work:
  call void @left()
  ret void
}
