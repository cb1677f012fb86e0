; title: Common code is hoisted
; passes: simplifycfg<hoist-common-insts>
; Both sides start with the same load and the same addition.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @either(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %else

then:
  %a = load i32, ptr %p, align 4
  %a1 = add nsw i32 %a, 1
  call void @left()
  call void @use(i32 %a1)
  br label %done

else:
  %b = load i32, ptr %p, align 4
  %b1 = add i32 %b, 1
  call void @use(i32 %b1)
  call void @right()
  br label %done

done:
  ret void
}
