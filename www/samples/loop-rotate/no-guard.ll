; title: A loop that is sure to run needs no guard
; passes: loop-rotate
; The copied test is 0 < 10, which folds. %stride is the same in every iteration, so it moves and is not copied.
target triple = "x86_64-unknown-linux-gnu"

declare void @put(i32, i32)

define void @ten(i32 %width) {
entry:
  br label %cond

cond:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %stride = mul i32 %width, 3
  %inside = icmp slt i32 %i, 10
  br i1 %inside, label %body, label %done

body:
  call void @put(i32 %i, i32 %stride)
  %next = add nsw i32 %i, 1
  br label %cond

done:
  ret void
}
