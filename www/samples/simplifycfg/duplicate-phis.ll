; title: Two phis that are one
; passes: simplifycfg
; Both variables get the same value on each path.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define i32 @both(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join

then:
  call void @left()
  br label %join

join:
  %a = phi i32 [ %x, %then ], [ 0, %entry ]
  %b = phi i32 [ %x, %then ], [ 0, %entry ]
  %sum = add i32 %a, %b
  ret i32 %sum
}
