; title: A three-way comparison of neighbours
; passes: sccp
; %level is 0, 1 or 2, so comparing it with 1 is subtracting 1.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i32)

define void @order(i32 range(i32 0, 3) %level) {
entry:
  %order = call i32 @llvm.scmp.i32.i32(i32 %level, i32 1)
  call void @use(i32 %order)
  ret void
}
