; title: A store is speculated
; passes: simplifycfg
; The cell has just been written, so writing the same again does no harm.
target triple = "x86_64-unknown-linux-gnu"

define void @at_least(ptr %cell, i32 %x, i32 %floor) {
entry:
  store i32 %x, ptr %cell, align 4
  %is_low = icmp slt i32 %x, %floor
  br i1 %is_low, label %raise, label %done, !prof !0

raise:
  store i32 %floor, ptr %cell, align 4
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 30, i32 70}
