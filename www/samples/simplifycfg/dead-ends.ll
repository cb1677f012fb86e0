; title: __builtin_unreachable becomes an assumption
; passes: simplifycfg
; The branch goes, and an llvm.assume keeps what it said.
target triple = "x86_64-unknown-linux-gnu"

define i32 @half(i32 %x) {
entry:
  %is_negative = icmp slt i32 %x, 0
  br i1 %is_negative, label %never, label %work

never:
  unreachable

work:
  %half = sdiv i32 %x, 2
  ret i32 %half
}
