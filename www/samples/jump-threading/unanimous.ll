; title: Every edge leads the same way
; passes: jump-threading
; The phi is 1 or 2, and both cases go to %small. So the switch folds, and nothing is copied.
target triple = "x86_64-unknown-linux-gnu"

declare void @prepare()
declare void @use(i32)

define void @pick(i1 %is_first) {
entry:
  br i1 %is_first, label %first, label %join

first:
  call void @prepare()
  br label %join

join:
  %kind = phi i32 [ 1, %first ], [ 2, %entry ]
  switch i32 %kind, label %other [
    i32 1, label %small
    i32 2, label %small
  ]

small:
  call void @use(i32 %kind)
  ret void

other:
  ret void
}
