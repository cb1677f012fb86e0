; title: Dead phis
; passes: require<profile-summary>,function(codegenprepare)
; %sum only feeds itself, by way of %added. Neither is ever unused, and yet both can go.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @more()

define void @count() {
entry:
  br label %loop

loop:
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %added = add i32 %sum, 3
  %again = call i1 @more()
  br i1 %again, label %loop, label %done

done:
  %last = phi i1 [ %again, %loop ]
  ret void
}
