; title: A switch becomes a range check
; passes: simplifycfg<switch-range-to-icmp>
; The cases 3, 4, 5 and 6 all do the same.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define void @in_range(i32 %x) {
entry:
  switch i32 %x, label %done [
    i32 3, label %work
    i32 4, label %work
    i32 5, label %work
    i32 6, label %work
  ], !prof !0

work:
  call void @left()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 60, i32 10, i32 10, i32 10, i32 10}
