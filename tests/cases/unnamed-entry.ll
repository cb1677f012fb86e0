; passes: break-crit-edges
; The entry block has no label: it is %2, after the two arguments. Numbers may skip.
define i32 @floor_at(i32 %0, i32 %1) {
  %3 = icmp slt i32 %0, %1
  br i1 %3, label %4, label %9
4:
  br label %9
9:
  %10 = phi i32 [ %0, %2 ], [ %1, %4 ]
  ret i32 %10
}
