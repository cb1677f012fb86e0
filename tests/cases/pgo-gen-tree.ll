; passes: pgo-instr-gen
; Where the spanning tree leaves its counters.
source_filename = "dir/tree.c"

define i32 @one_block() {
  %slot = alloca i32, align 4
  ret i32 0
}

define internal void @endless(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %side, label %loop
side:
  br label %loop
}

define i32 @repeated_edges(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 1, label %done
    i32 2, label %done
    i32 3, label %done
  ]
other:
  br label %done
done:
  %r = phi i32 [ 0, %other ], [ 1, %entry ], [ 1, %entry ], [ 1, %entry ]
  ret i32 %r
dead:
  ret i32 2
}

define void @shared_pad() personality ptr @personality {
entry:
  invoke void @may_throw() to label %next unwind label %pad
next:
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

define void @suspends() #0 {
entry:
  %why = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %why, label %leave [
    i8 0, label %resumed
    i8 1, label %destroyed
  ]
resumed:
  br label %destroyed
destroyed:
  br label %leave
leave:
  ret void
}

define void @left_alone() #1 {
  ret void
}

$shared = comdat any

define linkonce_odr void @shared() comdat {
  ret void
}

define linkonce_odr void @sharing() comdat($shared) {
  ret void
}

declare void @may_throw()
declare i32 @personality(...)
declare i8 @llvm.coro.suspend(token, i1)

attributes #0 = { presplitcoroutine }
attributes #1 = { noprofile }
