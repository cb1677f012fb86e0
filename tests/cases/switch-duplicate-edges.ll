; passes: break-crit-edges
; Three edges from one switch to one block: three phi entries, three weights.
define i32 @grade(i8 %mark) {
entry:
  switch i8 %mark, label %rest [
    i8 1, label %done
    i8 2, label %done
    i8 3, label %done
  ], !prof !0
rest:
  br label %done
done:
  %r = phi i32 [ 7, %entry ], [ 7, %entry ], [ 7, %entry ], [ 0, %rest ]
  ret i32 %r
}
!0 = !{!"branch_weights", i32 40, i32 10, i32 20, i32 30}
