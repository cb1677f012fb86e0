; title: A select before a tested phi is unfolded
; passes: jump-threading
; One arm of %clamped decides the test in %join. As a branch, that arm has an edge which can be threaded.
target triple = "x86_64-unknown-linux-gnu"

declare void @copy(i32)

define void @transfer(i1 %is_checked, i32 %size, i1 %is_full) {
entry:
  br i1 %is_checked, label %clamp, label %join

clamp:
  %clamped = select i1 %is_full, i32 0, i32 %size, !prof !0
  br label %join

join:
  %count = phi i32 [ %size, %entry ], [ %clamped, %clamp ]
  %is_empty = icmp eq i32 %count, 0
  br i1 %is_empty, label %done, label %work

work:
  call void @copy(i32 %count)
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
