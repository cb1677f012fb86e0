; title: A switch on a minimum
; passes: simplifycfg
; Rust reads the variant of an enum so. The last case can be the default.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)
declare i32 @llvm.umin.i32(i32, i32)

define void @variant(i32 %tag) {
entry:
  %clamped = call i32 @llvm.umin.i32(i32 %tag, i32 2)
  switch i32 %clamped, label %never [
    i32 0, label %a
    i32 1, label %b
    i32 2, label %c
  ]

never:
  unreachable

a:
  call void @left()
  br label %done

b:
  call void @right()
  br label %done

c:
  call void @use(i32 1)
  br label %done

done:
  ret void
}
