; title: A switch on flags
; passes: simplifycfg
; The cases are single bits, so their positions suit a jump table.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @on_flag(i32 %flag) {
entry:
  switch i32 %flag, label %done [
    i32 1, label %a
    i32 4, label %b
    i32 16, label %c
    i32 32, label %d
  ], !prof !0

a:
  call void @left()
  br label %done

b:
  call void @right()
  br label %done

c:
  call void @use(i32 1)
  br label %done

d:
  call void @use(i32 2)
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 20, i32 20, i32 20, i32 20, i32 20}
