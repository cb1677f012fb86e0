; title: else if becomes a switch
; passes: simplifycfg
; Three tests of one value in a row, and what becomes of their weights.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @dispatch(i32 %x) {
entry:
  %is_one = icmp eq i32 %x, 1
  br i1 %is_one, label %one, label %second, !prof !0

second:
  %is_five = icmp eq i32 %x, 5
  br i1 %is_five, label %five, label %third, !prof !1

third:
  %is_nine = icmp eq i32 %x, 9
  br i1 %is_nine, label %nine, label %done, !prof !2

one:
  call void @left()
  br label %done

five:
  call void @right()
  br label %done

nine:
  call void @use(i32 9)
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 5, i32 5}
!1 = !{!"branch_weights", i32 3, i32 2}
!2 = !{!"branch_weights", i32 1, i32 1}
