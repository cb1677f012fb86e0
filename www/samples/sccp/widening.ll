; title: A range that keeps growing
; passes: sccp
; The range of %i grows with each trip, until the solver gives up on it.
; The test still bounds it in %body.
target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)

define void @count() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, 100
  br i1 %more, label %body, label %done

body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %loop

done:
  ret void
}
