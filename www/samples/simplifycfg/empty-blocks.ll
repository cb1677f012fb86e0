; title: A block that only jumps
; passes: simplifycfg
; The else has nothing in it, so its edge goes straight on.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @maybe(i1 %c) {
entry:
  br i1 %c, label %then, label %else

then:
  call void @left()
  br label %join

else:
  br label %join

join:
  call void @right()
  ret void
}
