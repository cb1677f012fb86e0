; title: Cases that give their own number
; passes: simplifycfg<forward-switch-cond>
; Each of three cases returns the value itself, so they can share a block.
target triple = "x86_64-unknown-linux-gnu"

define i32 @known_or(i32 %x, i32 %fallback) {
entry:
  switch i32 %x, label %done [
    i32 3, label %three
    i32 17, label %seventeen
    i32 40, label %forty
  ]

three:
  br label %done

seventeen:
  br label %done

forty:
  br label %done

done:
  %result = phi i32 [ 3, %three ], [ 17, %seventeen ], [ 40, %forty ], [ %fallback, %entry ]
  ret i32 %result
}
