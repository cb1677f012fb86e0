; title: Known bits, ranges and conditions
; passes: instsimplify
; The low bits of %aligned, the range of %digit and the branch into %small each decide an instruction.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i32, i1, i1)

define void @check(i32 %x) {
entry:
  %is_small = icmp ult i32 %x, 10
  br i1 %is_small, label %small, label %done

small:
  %aligned = shl i32 %x, 3
  %masked = and i32 %aligned, -8
  %digit = urem i32 %x, 3
  %is_digit = icmp ult i32 %digit, 10
  %is_large = icmp ugt i32 %x, 100
  call void @use(i32 %masked, i1 %is_digit, i1 %is_large)
  br label %done

done:
  ret void
}
