; title: Two cases that do the same
; passes: simplifycfg
; The blocks for 1 and 2 give the phi the same value.
target triple = "x86_64-unknown-linux-gnu"

define i32 @pick(i32 %x, i32 %a, i32 %b) {
entry:
  switch i32 %x, label %done [
    i32 1, label %one
    i32 2, label %two
    i32 3, label %three
  ]

one:
  br label %done

two:
  br label %done

three:
  br label %done

done:
  %result = phi i32 [ %a, %one ], [ %a, %two ], [ %b, %three ], [ 0, %entry ]
  ret i32 %result
}
