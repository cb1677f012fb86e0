; title: A switch becomes a table
; passes: simplifycfg<switch-to-lookup>
; The days come from a table, the quarter from bits of one constant, and the offset from arithmetic.
target triple = "x86_64-unknown-linux-gnu"

define i32 @month(i32 %m) {
entry:
  switch i32 %m, label %done [
    i32 1, label %january
    i32 2, label %february
    i32 3, label %march
    i32 4, label %april
  ], !prof !0

january:
  br label %done

february:
  br label %done

march:
  br label %done

april:
  br label %done

done:
  %days = phi i32 [ 31, %january ], [ 28, %february ], [ 31, %march ], [ 30, %april ], [ 0, %entry ]
  %quarter = phi i8 [ 1, %january ], [ 1, %february ], [ 1, %march ], [ 2, %april ], [ 0, %entry ]
  %offset = phi i32 [ 100, %january ], [ 110, %february ], [ 120, %march ], [ 130, %april ], [ 0, %entry ]
  %wide = zext i8 %quarter to i32
  %part = add i32 %days, %wide
  %sum = add i32 %part, %offset
  ret i32 %sum
}

!0 = !{!"branch_weights", i32 4, i32 24, i32 24, i32 24, i32 24}
