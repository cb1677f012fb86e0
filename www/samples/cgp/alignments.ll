; title: The alignment of a memcpy
; passes: require<profile-summary>,function(codegenprepare)
; The buffer is aligned to 16 bytes, so its second half is aligned to 8.
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @send(ptr)

define void @wrap(ptr align 4 %payload) {
entry:
  %buffer = alloca [16 x i8], align 16
  %half = getelementptr inbounds [16 x i8], ptr %buffer, i64 0, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %half, ptr align 1 %payload, i64 8, i1 false)
  call void @send(ptr %buffer)
  ret void
}
