; title: Three branches are one xor
; passes: simplifycfg
; Both sides test the same, with their destinations crossed.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @differ(i1 %a, i1 %b) {
entry:
  br i1 %a, label %if_a, label %unless_a, !prof !0

if_a:
  br i1 %b, label %same, label %different, !prof !1

unless_a:
  br i1 %b, label %different, label %same, !prof !2

same:
  call void @left()
  br label %done

different:
  call void @right()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2}
!1 = !{!"branch_weights", i32 3, i32 4}
!2 = !{!"branch_weights", i32 5, i32 6}
