; title: Cases that are evenly spaced
; passes: simplifycfg
; 100, 108, 116 and 124 become 0 to 3.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @on_offset(i32 %offset) {
entry:
  switch i32 %offset, label %done [
    i32 100, label %a
    i32 108, label %b
    i32 116, label %c
    i32 124, label %d
  ]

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
