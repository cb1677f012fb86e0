; title: A range check with one bound left
; passes: sccp
; The check asks for 48 to 57, where %c is known to be at least 48.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i1)

define void @classify(i32 %c) {
entry:
  %is_control = icmp ult i32 %c, 48
  br i1 %is_control, label %done, label %check

check:
  %offset = add i32 %c, -48
  %is_digit = icmp ult i32 %offset, 10
  call void @use(i1 %is_digit)
  br label %done

done:
  ret void
}
