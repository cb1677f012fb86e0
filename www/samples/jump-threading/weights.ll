; title: Threading changes the weights of the branch that it skips
; passes: jump-threading
; Three calls in ten miss the cache, and all of those went on to %absent. Once they bypass %join, its branch
; takes %absent far more seldom.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @fetch()
declare void @use(ptr)

define i1 @lookup(i1 %is_cached) {
entry:
  br i1 %is_cached, label %hit, label %join, !prof !0

hit:
  %found = call ptr @fetch()
  br label %join

join:
  %item = phi ptr [ null, %entry ], [ %found, %hit ]
  %is_null = icmp eq ptr %item, null
  br i1 %is_null, label %absent, label %present, !prof !1

present:
  call void @use(ptr %item)
  ret i1 true

absent:
  ret i1 false
}

!0 = !{!"branch_weights", i32 70, i32 30}
!1 = !{!"branch_weights", i32 40, i32 60}
