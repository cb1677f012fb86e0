; passes: loop-simplify,lcssa,break-crit-edges
; With the loop nest current, each split of an exit edge gives the other exit edges a block too.
declare i1 @test(i32)

define i32 @three_ways_out() {
entry:
  br label %a
a:
  %i = phi i32 [ 0, %entry ], [ %j, %c ]
  %x = call i1 @test(i32 %i)
  br i1 %x, label %out, label %b
b:
  %j = add i32 %i, 1
  br i1 %x, label %out, label %c
c:
  br i1 %x, label %out, label %a
out:
  %r = phi i32 [ %i, %a ], [ %j, %b ], [ 7, %c ]
  ret i32 %r
}

define void @one_way_out_is_indirect(ptr %to, i1 %x) {
entry:
  br label %a
a:
  br i1 %x, label %out, label %b
b:
  indirectbr ptr %to, [label %a, label %out]
out:
  ret void
}
