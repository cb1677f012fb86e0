; title: The same value, compared again
; passes: simplifycfg
; The first test has dealt with 0, so the switch never meets it.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @dispatch(i32 %x) {
entry:
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %done, label %look

look:
  call void @left()
  switch i32 %x, label %done [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %two
  ]

zero:
  call void @use(i32 10)
  br label %done

one:
  call void @use(i32 11)
  br label %done

two:
  call void @right()
  br label %done

done:
  ret void
}
