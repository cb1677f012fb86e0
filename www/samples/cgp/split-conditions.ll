; title: Splitting a branch on 'and'
; passes: require<profile-summary>,function(codegenprepare)
; flags: -fast-isel
; llvm: llc
; With -fast-isel the branch becomes two, and both keep the old weights: see how often %inside is now reached.
target triple = "x86_64-unknown-linux-gnu"

declare void @plot(i32, i32)

define void @clip(i32 %x, i32 %y) {
entry:
  %x.fits = icmp ult i32 %x, 640
  %y.fits = icmp ult i32 %y, 480
  %both = and i1 %x.fits, %y.fits
  br i1 %both, label %inside, label %done, !prof !0

inside:
  call void @plot(i32 %x, i32 %y)
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 70, i32 30}
