; title: Guess against truth
; passes: pgo-instr-gen
; LLVM guesses that a number is seldom zero, but the high bits of a small one always are.
; Type any n under "Profile", press Run, and look at the Guesses table.

define i32 @count_ascii(i32 %n) {
entry:
  %is_empty = icmp eq i32 %n, 0
  br i1 %is_empty, label %done, label %loop

loop:
  %i = phi i32 [ %n, %entry ], [ %next, %latch ]
  %found = phi i32 [ 0, %entry ], [ %new, %latch ]
  %high = lshr i32 %i, 7
  %is_ascii = icmp eq i32 %high, 0
  br i1 %is_ascii, label %ascii, label %latch

ascii:
  %more = add i32 %found, 1
  br label %latch

latch:
  %new = phi i32 [ %more, %ascii ], [ %found, %loop ]
  %next = sub i32 %i, 1
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done

done:
  %count = phi i32 [ 0, %entry ], [ %new, %latch ]
  ret i32 %count
}
