; title: A guard that will not be widened
; passes: require<profile-summary>,function(codegenprepare)
; The condition let optimisers fail the guard early. They have run, so only the real test is left.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @llvm.experimental.widenable.condition()

declare void @deoptimise()

define i32 @element(ptr %array, i64 %index, i64 %length) {
entry:
  %within = icmp ult i64 %index, %length
  %widenable = call i1 @llvm.experimental.widenable.condition()
  %guard = and i1 %within, %widenable
  br i1 %guard, label %fast, label %slow

fast:
  %slot = getelementptr inbounds i32, ptr %array, i64 %index
  %value = load i32, ptr %slot, align 4
  ret i32 %value

slow:
  call void @deoptimise()
  ret i32 0
}
