; title: Cases that a range rules out
; passes: sccp
; %kind is 0 or 1, so neither the case for 5 nor the default is ever taken.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i32)

define void @dispatch(i32 %x) {
entry:
  %kind = and i32 %x, 1
  switch i32 %kind, label %other [
    i32 0, label %even
    i32 1, label %odd
    i32 5, label %other
  ], !prof !0

even:
  call void @use(i32 0)
  ret void

odd:
  call void @use(i32 1)
  ret void

other:
  call void @use(i32 -1)
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 60, i32 38, i32 1}
