; passes: pgo-instr-gen
; Targets with phis, with repeated direct edges, and one that jumps to itself.

define i32 @threaded(ptr %p, i32 %x) {
entry:
  switch i32 %x, label %jump [
    i32 0, label %done
    i32 1, label %done
    i32 2, label %step
  ]
jump:
  %n = phi i32 [ 0, %entry ], [ %more, %jump ]
  %more = add i32 %n, 1
  indirectbr ptr %p, [label %done, label %step, label %jump]
step:
  br label %done
done:
  %r = phi i32 [ %more, %jump ], [ 2, %entry ], [ 2, %entry ], [ 3, %step ]
  ret i32 %r
}
