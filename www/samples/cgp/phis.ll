; title: Simplifying a phi
; passes: require<profile-summary>,function(codegenprepare)
; %limit is 100 wherever it is defined at all.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define i32 @limit(i1 %side) {
entry:
  br i1 %side, label %one, label %other

one:
  call void @left()
  br label %done

other:
  call void @right()
  br label %done

done:
  %limit = phi i32 [ 100, %one ], [ undef, %other ]
  ret i32 %limit
}
