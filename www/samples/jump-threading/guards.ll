; title: A guard is needed on one side only
; passes: jump-threading
; Below 10, %i is sure to be below 20. So the guard moves into the other side of the diamond.
target triple = "x86_64-unknown-linux-gnu"

declare void @near()
declare void @far()
declare void @llvm.experimental.guard(i1, ...)

define i32 @index(i32 %i) {
entry:
  %is_near = icmp slt i32 %i, 10
  br i1 %is_near, label %low, label %high

low:
  call void @near()
  br label %join

high:
  call void @far()
  br label %join

join:
  %next = add i32 %i, 1
  %in_bounds = icmp slt i32 %i, 20
  call void (i1, ...) @llvm.experimental.guard(i1 %in_bounds) [ "deopt"() ]
  ret i32 %next
}
