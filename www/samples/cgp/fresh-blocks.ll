; title: FreshBBs: the worklist of a huge function
; passes: require<profile-summary>,function(codegenprepare)
; flags: -cgpp-huge-func=2
; With the threshold at 2 blocks this function is huge. After round 1, only blocks that a rewrite touched are visited.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @read()
declare i32 @finish(i32)
declare void @note(i32)

define i32 @scan(i32 %limit, i1 %is.valid) {
entry:
  %first = call i32 @read()
  %is.large = icmp sgt i32 %first, %limit
  %is.end = icmp eq i32 %first, 0
  br i1 %is.end, label %empty, label %check

empty:
  call void @note(i32 0)
  br label %done

check:
  %value = select i1 %is.valid, i32 %first, i32 %limit, !prof !0
  call void @note(i32 %value)
  br i1 %is.large, label %large, label %small

large:
  %result = tail call i32 @finish(i32 %value)
  br label %done

small:
  call void @note(i32 1)
  br label %done

done:
  %status = phi i32 [ 0, %empty ], [ %result, %large ], [ %value, %small ]
  ret i32 %status
}

!0 = !{!"branch_weights", i32 1000, i32 1}
