; title: A path that would load from null
; passes: simplifycfg
; If the lookup failed, the load would be undefined. So LLVM takes it that it never fails.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define i32 @first(i1 %is_found, ptr %item) {
entry:
  br i1 %is_found, label %found, label %read

found:
  call void @left()
  br label %read

read:
  %p = phi ptr [ %item, %found ], [ null, %entry ]
  %value = load i32, ptr %p, align 4
  ret i32 %value
}
