; passes: break-crit-edges
; Line breaks mean nothing, and a block after a terminator needs no label.
define i32 @dense(i1 %c) { top: br i1 %c,
  label %a, label
  %0 a: ret i32 1 ret i32 2 }
