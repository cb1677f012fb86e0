; title: Forming overflow intrinsics
; passes: require<profile-summary>,function(codegenprepare)
; One compare is the carry of an addition, and the other the borrow of a loop counter's step. Try AArch64.
target triple = "x86_64-unknown-linux-gnu"

declare void @tick(i64)

define i64 @add_then_count_down(i64 %a, i64 %b) {
entry:
  %sum = add i64 %a, %b
  %wrapped = icmp ult i64 %sum, %a
  br i1 %wrapped, label %done, label %loop

loop:
  %left = phi i64 [ %sum, %entry ], [ %next, %body ]
  %finished = icmp eq i64 %left, 0
  br i1 %finished, label %done, label %body

body:
  %next = add i64 %left, -1
  call void @tick(i64 %left)
  br label %loop

done:
  ret i64 %sum
}
