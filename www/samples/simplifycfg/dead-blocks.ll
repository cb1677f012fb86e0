; title: A block that nothing leads to
; passes: simplifycfg
; Once the second test is known to be true, the block behind its other edge can never run.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @twice(i1 %c) {
entry:
  br i1 %c, label %again, label %done

again:
  call void @left()
  br i1 %c, label %done, label %never

never:
  call void @right()
  br label %done

done:
  ret void
}
