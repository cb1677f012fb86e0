; title: A few counters for every edge
; passes: pgo-instr-gen
; The heavy edges join a spanning tree, and only the others get counters.
; Run it to see every count recovered: of 30 numbers, 10 are multiples of 3.

define i32 @main() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %new, %latch ]
  %rest = urem i32 %i, 3
  %divides = icmp eq i32 %rest, 0
  br i1 %divides, label %add, label %latch

add:
  %more = add i32 %sum, %i
  br label %latch

latch:
  %new = phi i32 [ %more, %add ], [ %sum, %loop ]
  %next = add i32 %i, 1
  %again = icmp ule i32 %next, 30
  br i1 %again, label %loop, label %done

done:
  ret i32 %new
}
