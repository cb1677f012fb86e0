; title: An edge is threaded through two blocks
; passes: jump-threading
; %check has a single predecessor, so it takes a copy of %chosen to tell the two ways apart.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @find()
declare void @use(ptr)

define void @visit(i1 %has_key, i1 %is_wanted) {
entry:
  br i1 %has_key, label %search, label %chosen

search:
  %found = call ptr @find()
  br label %chosen

chosen:
  %item = phi ptr [ null, %entry ], [ %found, %search ]
  br i1 %is_wanted, label %check, label %done

check:
  %is_null = icmp eq ptr %item, null
  br i1 %is_null, label %done, label %present

present:
  call void @use(ptr %item)
  br label %done

done:
  ret void
}
