; title: What a test says of a value
; passes: sccp
; In %digit, %x is below 10, so the test against 100 is decided. In %seven it is a constant.
target triple = "x86_64-unknown-linux-gnu"

declare void @print(i32)
declare void @complain()

define void @show(i32 %x) {
entry:
  %is_digit = icmp ult i32 %x, 10
  br i1 %is_digit, label %digit, label %done

digit:
  %is_long = icmp ugt i32 %x, 100
  br i1 %is_long, label %long, label %short

long:
  call void @complain()
  br label %done

short:
  %is_seven = icmp eq i32 %x, 7
  br i1 %is_seven, label %seven, label %done

seven:
  call void @print(i32 %x)
  br label %done

done:
  ret void
}
