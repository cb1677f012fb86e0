; title: Unused instructions
; passes: dce
; %area takes %height with it. The call to @log has an effect, and the unused counter is a cycle, so both stay.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @log(i32)
declare i1 @more()

define void @measure(i32 %width, ptr %shape) {
entry:
  %height = load i32, ptr %shape, align 4
  %area = mul i32 %width, %height
  %status = call i32 @log(i32 %width)
  br label %loop

loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %done

done:
  ret void
}
