; title: Returns meet in one block
; passes: simplifycfg
; The early return and the last one become the two sides of an if.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define i32 @checked(i32 %x) {
entry:
  %is_negative = icmp slt i32 %x, 0
  br i1 %is_negative, label %fail, label %work

fail:
  call void @left()
  ret i32 -1

work:
  call void @right()
  ret i32 %x
}
