; title: A profile is divided between guard and latch
; passes: loop-rotate
; The profile says that the body ran 900 times and the loop was left 100 times, but not how often it was skipped.
; Try 30 and 100: then most calls must have skipped it.
target triple = "x86_64-unknown-linux-gnu"

declare void @visit(ptr)

define void @walk(ptr %first) {
entry:
  br label %cond

cond:
  %node = phi ptr [ %first, %entry ], [ %next, %body ]
  %more = icmp ne ptr %node, null
  br i1 %more, label %body, label %done, !prof !0

body:
  call void @visit(ptr %node)
  %next = load ptr, ptr %node, align 8
  br label %cond

done:
  ret void
}

!0 = !{!"branch_weights", i32 900, i32 100}
