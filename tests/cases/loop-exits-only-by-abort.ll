; passes: print<branch-prob>,print<block-freq>
; The only way out of the loop is a rare path to a call that never returns.
declare i1 @poll()
declare void @die() noreturn
define void @serve() {
entry:
  br label %wait
wait:
  %odd = call i1 @poll()
  br i1 %odd, label %check, label %wait, !prof !0
check:
  %fatal = call i1 @poll()
  br i1 %fatal, label %stop, label %wait
stop:
  call void @die()
  unreachable
}
!0 = !{!"branch_weights", i32 1, i32 2000}
