; title: A branch on a constant
; passes: simplifycfg
; After inlining, the flag is a constant. Only one side is left.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @log_if_verbose() {
entry:
  br i1 false, label %verbose, label %quiet

verbose:
  call void @left()
  br label %done

quiet:
  call void @right()
  br label %check

check:
  %level = phi i32 [ 2, %quiet ]
  switch i32 %level, label %done [
    i32 1, label %low
    i32 2, label %high
  ]

low:
  call void @left()
  br label %done

high:
  call void @right()
  br label %done

done:
  ret void
}
