; passes: require<profile-summary>,function(codegenprepare)
; A part of a global is as well aligned as both the global and its offset allow.
target triple = "x86_64-unknown-linux-gnu"

@table = global [8 x { i32, i16, i16 }] zeroinitializer, align 16

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @copy() {
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 getelementptr inbounds ([8 x { i32, i16, i16 }], ptr @table, i64 0, i64 1, i32 1), ptr align 2 getelementptr inbounds (i8, ptr @table, i64 32), i64 2, i1 false)
  ret void
}
