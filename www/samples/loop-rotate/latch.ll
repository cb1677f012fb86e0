; title: A latch that only counts is folded
; passes: loop-rotate
; Adding one before the test, in vain on the way out, is cheaper than a copy of the header.
target triple = "x86_64-unknown-linux-gnu"

define ptr @end_of_text(ptr %text) {
entry:
  br label %cond

cond:
  %at = phi ptr [ %text, %entry ], [ %next, %step ]
  %char = load i8, ptr %at, align 1
  %is_end = icmp eq i8 %char, 0
  br i1 %is_end, label %done, label %step

step:
  %next = getelementptr inbounds i8, ptr %at, i64 1
  br label %cond

done:
  ret ptr %at
}
