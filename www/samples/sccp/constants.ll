; title: A constant around a loop
; passes: sccp
; %mode stays 1 only if %reset never runs, and %reset never runs only if %mode stays 1.
; The solver hopes for both, and nothing proves it wrong.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @work(i32)

define i32 @run() {
entry:
  br label %loop

loop:
  %mode = phi i32 [ 1, %entry ], [ %next, %latch ]
  %is_usual = icmp eq i32 %mode, 1
  br i1 %is_usual, label %latch, label %reset

reset:
  %other = add i32 %mode, 1
  br label %latch

latch:
  %next = phi i32 [ %mode, %loop ], [ %other, %reset ]
  %more = call i1 @work(i32 %next)
  br i1 %more, label %loop, label %done

done:
  ret i32 %next
}
