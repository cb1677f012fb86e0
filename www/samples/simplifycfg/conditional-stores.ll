; title: Two guarded stores become one
; passes: simplifycfg
; if (a) *p = 1; if (b) *p = 2;
target triple = "x86_64-unknown-linux-gnu"

define void @set(ptr %p, i1 %a, i1 %b) {
entry:
  br i1 %a, label %first, label %middle, !prof !0

first:
  store i32 1, ptr %p, align 4
  br label %middle

middle:
  br i1 %b, label %second, label %done, !prof !1

second:
  store i32 2, ptr %p, align 4
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 3}
!1 = !{!"branch_weights", i32 1, i32 1}
