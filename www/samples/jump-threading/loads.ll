; title: A load is redundant on one way
; passes: jump-threading
; After %reset the flag is known, so only the other way needs to load it. The stored constant then decides the branch.
target triple = "x86_64-unknown-linux-gnu"

@dirty = global i32 0
@count = global i32 0

declare void @flush()

define void @close(i1 %discard) {
entry:
  br i1 %discard, label %reset, label %join

reset:
  store i32 0, ptr @dirty, align 4
  store i32 0, ptr @count, align 4
  br label %join

join:
  %flag = load i32, ptr @dirty, align 4
  %is_clean = icmp eq i32 %flag, 0
  br i1 %is_clean, label %done, label %write

write:
  call void @flush()
  br label %done

done:
  ret void
}
