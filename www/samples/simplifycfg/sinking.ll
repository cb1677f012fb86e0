; title: Common code sinks
; passes: simplifycfg<sink-common-insts>
; Both sides end in the same call. It moves below them, with a phi for its argument.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @report(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else

then:
  call void @left()
  call void @use(i32 %x)
  br label %join

else:
  call void @right()
  call void @use(i32 0)
  br label %join

join:
  ret void
}
