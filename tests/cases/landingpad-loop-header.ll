; passes: break-crit-edges
; A landing pad that heads a loop and has two outside predecessors.
declare void @send(i32)
declare i32 @pers(...)
define i32 @resend() personality ptr @pers {
entry:
  invoke void @send(i32 1)
          to label %second unwind label %retry
second:
  invoke void @send(i32 2)
          to label %sent unwind label %retry
retry:
  %which = phi i32 [ 1, %entry ], [ 2, %second ], [ %which, %retry ]
  %exn = landingpad { ptr, i32 }
          catch ptr null
  invoke void @send(i32 %which)
          to label %recovered unwind label %retry
recovered:
  %kind = extractvalue { ptr, i32 } %exn, 1
  ret i32 %kind
sent:
  ret i32 0
}
