; title: Splitting an indirectbr's edge
; passes: require<profile-summary>,function(codegenprepare)
; The edge from an indirectbr cannot be split, so the other edges into %next get a block of their own.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @fetch(i32)

define i32 @dispatch(i1 %is_ready) {
entry:
  br i1 %is_ready, label %next, label %done

next:
  %count = phi i32 [ 0, %entry ], [ %more, %jump ]
  %more = add i32 %count, 1
  %is_last = icmp eq i32 %more, 100
  br i1 %is_last, label %done, label %jump

jump:
  %address = call ptr @fetch(i32 %more)
  indirectbr ptr %address, [label %next, label %stop]

stop:
  ret i32 %more

done:
  ret i32 0
}
