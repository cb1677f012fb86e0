; title: A field of an object that may move
; passes: require<profile-summary>,function(codegenprepare)
; The collector may move the object during the call. The field is found again from its new address.
target triple = "x86_64-unknown-linux-gnu"

declare void @poll()

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)

define i32 @third_field(ptr addrspace(1) %object) gc "statepoint-example" {
entry:
  %field = getelementptr i32, ptr addrspace(1) %object, i64 2
  %safepoint = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object, ptr addrspace(1) %field) ]
  %field.moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %safepoint, i32 0, i32 1)
  %object.moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %safepoint, i32 0, i32 0)
  %value = load i32, ptr addrspace(1) %field.moved, align 4
  ret i32 %value
}
