; title: A select becomes a branch
; passes: require<profile-summary>,function(codegenprepare)
; The division is dear and seldom wanted, and the second select is well predicted. The third stays.
target triple = "x86_64-unknown-linux-gnu"

define i32 @pick(i32 %x, i32 %y, float %a, float %b, ptr %out) #0 {
entry:
  %is_rare = icmp eq i32 %x, 0
  %ratio = fdiv float %a, %b
  %scale = select i1 %is_rare, float %ratio, float %a
  store float %scale, ptr %out, align 4
  %is_usual = icmp ult i32 %y, 1000
  %size = select i1 %is_usual, i32 %y, i32 1000, !prof !0
  %is_less = icmp slt i32 %size, %x
  %least = select i1 %is_less, i32 %size, i32 %x, !prof !1
  ret i32 %least
}

attributes #0 = { "target-cpu"="skylake" }

!0 = !{!"branch_weights", i32 2000, i32 1}
!1 = !{!"branch_weights", i32 60, i32 40}
