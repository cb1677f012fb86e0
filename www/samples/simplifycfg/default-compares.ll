; title: One more case for a switch
; passes: simplifycfg
; The default only compares the value once more.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define i1 @is_special(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 1, label %one
    i32 7, label %seven
  ], !prof !0

one:
  call void @left()
  br label %done

seven:
  call void @right()
  br label %done

other:
  %is_twenty = icmp eq i32 %x, 20
  br label %done

done:
  %result = phi i1 [ true, %one ], [ false, %seven ], [ %is_twenty, %other ]
  ret i1 %result
}

!0 = !{!"branch_weights", i32 60, i32 30, i32 10}
