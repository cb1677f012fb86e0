; title: A range decides a later test
; passes: jump-threading
; On the way through %digit, %x is below 10, so it is below 100 too.
target triple = "x86_64-unknown-linux-gnu"

declare void @pad()
declare void @mark()
declare void @print_short(i32)
declare void @print_long(i32)

define void @show(i32 %x) {
entry:
  %is_digit = icmp ult i32 %x, 10
  br i1 %is_digit, label %digit, label %join

digit:
  call void @pad()
  br label %join

join:
  call void @mark()
  %is_short = icmp ult i32 %x, 100
  br i1 %is_short, label %short, label %long

short:
  call void @print_short(i32 %x)
  ret void

long:
  call void @print_long(i32 %x)
  ret void
}
