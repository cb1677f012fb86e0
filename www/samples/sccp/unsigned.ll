; title: Signed operations on numbers that are never negative
; passes: sccp
; In %positive, %x has no sign to extend, to shift in or to round for.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i32, i32, i64)

define void @split(i32 %x) {
entry:
  %is_positive = icmp sgt i32 %x, 0
  br i1 %is_positive, label %positive, label %done

positive:
  %tens = sdiv i32 %x, 10
  %half = ashr i32 %x, 1
  %wide = sext i32 %x to i64
  call void @use(i32 %tens, i32 %half, i64 %wide)
  br label %done

done:
  ret void
}
