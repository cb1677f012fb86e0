; passes: loop-simplify
declare void @work()
declare void @barrier() convergent

define i32 @preheader_exit_and_latch(i32 %x, i1 %c) {
entry:
  switch i32 %x, label %head [ i32 0, label %side  i32 1, label %head  i32 2, label %out ]
one:
  br i1 %c, label %head, label %out, !llvm.loop !0
head:
  %mixed = phi i32 [ 1, %side ], [ 5, %one ], [ 2, %entry ], [ 6, %two ], [ 2, %entry ]
  %agreed = phi i32 [ 0, %side ], [ %sum, %one ], [ 0, %entry ], [ %sum, %two ], [ 0, %entry ]
  %sum = add i32 %mixed, %agreed
  br i1 %c, label %one, label %two
two:
  br i1 %c, label %out, label %head, !llvm.loop !0
side:
  br label %head
out:
  %r = phi i32 [ %sum, %one ], [ 0, %entry ], [ %mixed, %two ]
  ret i32 %r
}

define void @two_loops_in_one(i1 %c) {
entry:
  br label %head
head:
  %same = phi i32 [ 3, %entry ], [ %same, %head ], [ undef, %tail ]
  %i = phi i32 [ 0, %entry ], [ %i, %head ], [ %next, %tail ]
  br i1 %c, label %head, label %tail
tail:
  %next = add i32 %i, %same
  br i1 undef, label %head, label %out
dead:
  br label %tail
out:
  ret void
}

define void @convergent_stays_one_loop(i1 %c) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i, %head ], [ 1, %tail ]
  call void @barrier()
  br i1 %c, label %head, label %tail
tail:
  br label %head
}

define void @indirect_entry(ptr %to, i1 %c) {
entry:
  indirectbr ptr %to, [label %head, label %out]
head:
  br i1 %c, label %head, label %tail
tail:
  br i1 %c, label %head, label %out
out:
  ret void
}

define void @assembly_jumps() {
entry:
  callbr void asm "", "!i"() to label %out [label %head]
head:
  callbr void asm "", "!i"() to label %head [label %out]
out:
  ret void
}

define void @pad_as_header_and_exit() personality ptr @work {
entry:
  invoke void @work() to label %head unwind label %caught
head:
  invoke void @work() to label %head unwind label %caught
caught:
  %from = phi i32 [ 0, %entry ], [ 1, %head ]
  %thrown = landingpad i32 cleanup
  invoke void @work() to label %out unwind label %retry
retry:
  %again = landingpad i32 cleanup
  invoke void @work() to label %out unwind label %retry
out:
  resume i32 %thrown
}

define void @funclet_exit() personality ptr @work {
entry:
  invoke void @work() to label %head unwind label %cleanup
head:
  invoke void @work() to label %head unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

!0 = distinct !{!0}
