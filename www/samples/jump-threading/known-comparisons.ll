; title: A pointer that was read through is not null
; passes: jump-threading
; The load in %entry would have been undefined for null, so the test in %check can only fail.
target triple = "x86_64-unknown-linux-gnu"

define i32 @length(ptr %list, i1 %is_checked) {
entry:
  %length = load i32, ptr %list, align 4
  br i1 %is_checked, label %check, label %fine

check:
  %is_null = icmp eq ptr %list, null
  br i1 %is_null, label %empty, label %fine

empty:
  ret i32 0

fine:
  ret i32 %length
}
