; title: A remainder that counts
; passes: require<profile-summary>,function(codegenprepare)
; i % buckets goes up by one and wraps, so a second counter does the work of the division.
target triple = "x86_64-unknown-linux-gnu"

declare void @deal(i32)

define void @round_robin(i32 %cards, i32 %buckets) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %bucket = urem i32 %i, %buckets
  call void @deal(i32 %bucket)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %cards
  br i1 %more, label %loop, label %done

done:
  ret void
}
