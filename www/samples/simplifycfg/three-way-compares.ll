; title: A switch on a three-way comparison
; passes: simplifycfg
; As Rust writes a.cmp(&b). Equal and greater go the same way.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare i8 @llvm.scmp.i8.i32(i32, i32)

define void @order(i32 %a, i32 %b) {
entry:
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %less [
    i8 0, label %done
    i8 1, label %done
  ], !prof !0

less:
  call void @left()
  br label %done

done:
  ret void
}

!0 = !{!"branch_weights", i32 45, i32 10, i32 45}
