; title: A block is too dear to copy
; passes: jump-threading
; The edge from %entry decides the branch, but two calls and a comparison cost 9. Drop a call, and it is threaded.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @read()
declare void @unlock()
declare void @log()
declare void @use(i32)

define void @load(i1 %is_open) {
entry:
  br i1 %is_open, label %open, label %returned

open:
  %count = call i32 @read()
  br label %returned

returned:
  %code = phi i32 [ -1, %entry ], [ %count, %open ]
  call void @unlock()
  call void @log()
  %failed = icmp slt i32 %code, 0
  br i1 %failed, label %done, label %fine

fine:
  call void @use(i32 %code)
  br label %done

done:
  ret void
}
