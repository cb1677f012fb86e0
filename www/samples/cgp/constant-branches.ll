; title: Terminators with no real choice
; passes: require<profile-summary>,function(codegenprepare)
; A case that goes where the default goes needs no test, and a switch with one case left is a comparison.
target triple = "x86_64-unknown-linux-gnu"

declare void @act(i32)

define void @choose(i32 %kind) {
entry:
  switch i32 %kind, label %usual [
    i32 1, label %usual
    i32 2, label %special
  ], !prof !0

special:
  call void @act(i32 2)
  br i1 true, label %done, label %usual

usual:
  call void @act(i32 0)
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 50, i32 30, i32 20}
