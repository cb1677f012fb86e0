; title: Memory SSA through a split
; passes: loop-simplify
; Turn on memory SSA. Four versions of memory meet in %poll's memory phi, which is split like any
; other phi: two of them will meet in the preheader, and two in the new latch.
define i32 @settle(ptr %level, i1 %reset) {
entry:
  br i1 %reset, label %clear, label %poll

clear:
  store i32 0, ptr %level
  br label %poll

poll:
  %now = load i32, ptr %level
  switch i32 %now, label %lower [
    i32 0, label %raise
    i32 1, label %steady
  ]

raise:
  store i32 8, ptr %level
  br label %poll

lower:
  %half = lshr i32 %now, 1
  store i32 %half, ptr %level
  br label %poll

steady:
  %last = load i32, ptr %level
  ret i32 %last
}
