; title: A range for the result
; passes: sccp
; Whichever way is taken, the function returns a number from 0 to 15.
target triple = "x86_64-unknown-linux-gnu"

define i32 @clamp(i32 %x) {
entry:
  %fits = icmp ult i32 %x, 16
  br i1 %fits, label %done, label %large

large:
  br label %done

done:
  %clamped = phi i32 [ %x, %entry ], [ 15, %large ]
  ret i32 %clamped
}
