; title: A header is too large to copy
; passes: loop-rotate
; Each call costs one, and one for each argument. Drop a call, and the header is within the threshold of 16.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @mix(i32, i32, i32, i32)
declare void @work()

define void @search(i32 %seed) {
entry:
  br label %cond

cond:
  %state = phi i32 [ %seed, %entry ], [ %c, %body ]
  %a = call i32 @mix(i32 %state, i32 1, i32 2, i32 3)
  %b = call i32 @mix(i32 %a, i32 4, i32 5, i32 6)
  %c = call i32 @mix(i32 %b, i32 7, i32 8, i32 9)
  %found = icmp eq i32 %c, 0
  br i1 %found, label %done, label %body

body:
  call void @work()
  br label %cond

done:
  ret void
}
