; title: Closing loops with phis
; passes: lcssa
; %j leaves two loops at once, and %i leaves by two exits, whose phis need a third where they meet.
define i32 @search(i32 %n) {
entry:
  br label %rows

rows:
  %i = phi i32 [ 0, %entry ], [ %i.next, %next_row ]
  br label %columns

columns:
  %j = phi i32 [ 0, %rows ], [ %j.next, %next_column ]
  %hit = call i1 @probe(i32 %i, i32 %j)
  br i1 %hit, label %found, label %next_column

next_column:
  %j.next = add i32 %j, 1
  %wide = icmp slt i32 %j.next, %n
  br i1 %wide, label %columns, label %next_row

next_row:
  %i.next = add i32 %i, 1
  %tall = icmp slt i32 %i.next, %n
  br i1 %tall, label %rows, label %missing

found:
  call void @report(i32 %j)
  br label %done

missing:
  br label %done

done:
  ret i32 %i
}

declare i1 @probe(i32, i32)
declare void @report(i32)
