; title: A chain of comparisons becomes a switch
; passes: simplifycfg
; c == 32 || c == 9 || c == 10.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()

define void @skip_space(i8 %c) {
entry:
  %is_space = icmp eq i8 %c, 32
  %is_tab = icmp eq i8 %c, 9
  %is_line = icmp eq i8 %c, 10
  %is_blank = or i1 %is_space, %is_tab
  %is_white = or i1 %is_blank, %is_line
  br i1 %is_white, label %skip, label %done, !prof !0

skip:
  call void @left()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 30, i32 70}
