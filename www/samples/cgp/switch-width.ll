; title: Widening a switch
; passes: require<profile-summary>,function(codegenprepare)
; The condition is extended once, and not for each case. The caller has sign-extended %key, so that is free.
target triple = "x86_64-unknown-linux-gnu"

declare void @act(i32)

define void @press(i8 signext %key) {
entry:
  switch i8 %key, label %done [
    i8 -1, label %quit
    i8 13, label %enter
  ]

quit:
  call void @act(i32 0)
  br label %done

enter:
  call void @act(i32 1)
  br label %done

done:
  ret void
}
