; title: A switch's condition in a phi
; passes: require<profile-summary>,function(codegenprepare)
; On the edge for case 42, %code is 42 and sits in a register: the phi can take it in place of the constant.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @look_up(i32)

define i32 @translate(i32 %code) {
entry:
  switch i32 %code, label %other [
    i32 42, label %done
    i32 7, label %seven
  ]

seven:
  %special = call i32 @look_up(i32 0)
  br label %done

other:
  %usual = call i32 @look_up(i32 %code)
  br label %done

done:
  %result = phi i32 [ 42, %entry ], [ %special, %seven ], [ %usual, %other ]
  ret i32 %result
}
