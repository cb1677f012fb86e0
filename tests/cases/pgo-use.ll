; passes: pgo-instr-use
; profile: pgo-use.proftext
source_filename = "use.c"

; Counts beyond 32 bits, a select, and more targets than are kept.
define internal i32 @busy(i1 %c, ptr %f) {
entry:
  br i1 %c, label %call, label %done
call:
  call void %f()
  br label %done
done:
  %r = select i1 %c, i32 1, i32 2
  ret i32 %r
}

; Its counters contradict each other, so a difference is negative and the entry count is corrected.
define void @irreducible(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br i1 %c, label %right, label %done
right:
  br label %left
done:
  ret void
}

; The select was true more often than its block ran, and the entry's counter is 0.
define i32 @contradictory(i1 %c) {
entry:
  %r = select i1 %c, i32 1, i32 2
  ret i32 %r
}

define void @never_ran() {
  ret void
}

define void @said_to_be_hot() #0 {
  ret void
}

define void @sampled_hot() #1 {
  ret void
}

define void @other_hash() {
  ret void
}

define void @other_count() {
  ret void
}

define void @absent() {
  ret void
}

; Named as LLVM named static functions before release 18.
define internal void @old_name() {
  ret void
}

attributes #0 = { hot }
attributes #1 = { cold }
