; title: A while loop becomes a guarded do-while
; passes: loop-rotate
; The test in %cond runs before every iteration. A copy of it guards the loop, and the original moves to the end.
target triple = "x86_64-unknown-linux-gnu"

define i32 @sum(ptr %items, i64 %n) {
entry:
  br label %cond

cond:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  %inside = icmp ult i64 %i, %n
  br i1 %inside, label %body, label %done

body:
  %at = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %at, align 4
  %more = add i32 %total, %item
  %next = add nuw i64 %i, 1
  br label %cond

done:
  ret i32 %total
}
