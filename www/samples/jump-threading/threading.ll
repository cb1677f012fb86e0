; title: An edge skips a test that it has already decided
; passes: jump-threading
; After an inlined function has returned its error code, the caller tests that code again.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @read()
declare void @use(i32)

define i32 @load(i1 %is_open) {
entry:
  br i1 %is_open, label %open, label %returned

open:
  %count = call i32 @read()
  br label %returned

returned:
  %code = phi i32 [ -1, %entry ], [ %count, %open ]
  %failed = icmp slt i32 %code, 0
  br i1 %failed, label %error, label %fine

fine:
  call void @use(i32 %code)
  ret i32 0

error:
  ret i32 1
}
