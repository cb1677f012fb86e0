; title: A switch on one of two constants
; passes: simplifycfg
; The value is 1 or 4, so the condition that chose it decides.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @dispatch(i1 %c) {
entry:
  %kind = select i1 %c, i32 1, i32 4
  switch i32 %kind, label %done [
    i32 1, label %one
    i32 2, label %two
    i32 4, label %four
  ], !prof !0

one:
  call void @left()
  br label %done

two:
  call void @use(i32 2)
  br label %done

four:
  call void @right()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 0, i32 70, i32 0, i32 30}
