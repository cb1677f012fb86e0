; title: Simplifying a loop
; passes: loop-simplify
; One header hides two loops: %row keeps its value while %col counts. Watch them come apart,
; and each get a preheader, one back edge and exits of its own.
define i32 @scan(i32 %rows, i32 %cols) {
entry:
  %empty = icmp eq i32 %rows, 0
  br i1 %empty, label %done, label %cell

cell:
  %row = phi i32 [ 0, %entry ], [ %row, %skip ], [ %row, %mark ], [ %next.row, %newline ]
  %col = phi i32 [ 0, %entry ], [ %far, %skip ], [ %near, %mark ], [ 0, %newline ]
  %inside = icmp slt i32 %col, %cols
  br i1 %inside, label %look, label %newline

look:
  %blank = call i1 @is_blank(i32 %row, i32 %col)
  br i1 %blank, label %skip, label %mark

skip:
  %far = add i32 %col, 8
  br label %cell

mark:
  %near = add i32 %col, 1
  br label %cell

newline:
  %next.row = add i32 %row, 1
  %more = icmp slt i32 %next.row, %rows
  br i1 %more, label %cell, label %done

done:
  %seen = phi i32 [ 0, %entry ], [ %next.row, %newline ]
  ret i32 %seen
}

declare i1 @is_blank(i32, i32)
