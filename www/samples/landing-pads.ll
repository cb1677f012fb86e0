; title: Splitting a landing pad
; passes: loop-simplify
; The loop shares %cleanup with a call before it, and wants an exit of its own. Only unwinding may
; enter a landing pad, so both sides get a new one, and a phi joins the two exceptions.
define void @send_all(i32 %count) personality ptr @personality {
entry:
  invoke void @connect()
          to label %ready unwind label %cleanup

ready:
  br label %loop

loop:
  %i = phi i32 [ 0, %ready ], [ %next, %sent ]
  invoke void @send(i32 %i)
          to label %sent unwind label %cleanup

sent:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

cleanup:
  %progress = phi i32 [ -1, %entry ], [ %i, %loop ]
  %exception = landingpad { ptr, i32 }
          cleanup
  call void @report(i32 %progress)
  resume { ptr, i32 } %exception

done:
  ret void
}

declare void @connect()
declare void @send(i32)
declare void @report(i32)
declare i32 @personality(...)
