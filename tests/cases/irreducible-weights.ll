; passes: print<branch-prob>,print<block-freq>
; A cycle with two entries. Exact frequencies: ping = 19/11, pong = 91/55.
define void @rally(i1 %serve, i1 %a, i1 %b) {
entry:
  br i1 %serve, label %ping, label %pong, !prof !0
ping:
  br i1 %a, label %pong, label %over, !prof !0
pong:
  br i1 %b, label %ping, label %over, !prof !1
over:
  ret void
}
!0 = !{!"branch_weights", i32 9, i32 1}
!1 = !{!"branch_weights", i32 1, i32 1}
