; title: A switch has made the comparison
; passes: simplifycfg
; In the default, the value is known not to be 7.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define i1 @is_special(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 1, label %one
    i32 7, label %seven
  ]

one:
  call void @left()
  br label %done

seven:
  call void @right()
  br label %done

other:
  %is_seven = icmp eq i32 %x, 7
  br label %done

done:
  %result = phi i1 [ true, %one ], [ true, %seven ], [ %is_seven, %other ]
  ret i1 %result
}
