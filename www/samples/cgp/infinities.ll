; title: Testing for infinity
; passes: require<profile-summary>,function(codegenprepare)
; The bits of %x tell whether it is infinite, with no constant to load.
target triple = "x86_64-unknown-linux-gnu"

declare double @llvm.fabs.f64(double)

define i1 @is_infinite(double %x) {
entry:
  %size = call double @llvm.fabs.f64(double %x)
  %infinite = fcmp oeq double %size, 0x7FF0000000000000
  ret i1 %infinite
}
