; title: Lowering fortified calls
; passes: require<profile-summary>,function(codegenprepare)
; A size of -1 means "unknown", so those checks can never fail. The last call keeps its check.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
declare ptr @__memset_chk(ptr, i32, i64, i64)
declare ptr @__strcpy_chk(ptr, ptr, i64)
declare i32 @__sprintf_chk(ptr, i32, i64, ptr, ...)

define ptr @fill(ptr %to, ptr %from, i64 %length, i32 %byte) {
entry:
  %cleared = call ptr @__memset_chk(ptr %to, i32 %byte, i64 %length, i64 %length)
  %copied = call ptr @__memcpy_chk(ptr %cleared, ptr %from, i64 %length, i64 -1)
  %text = call ptr @__strcpy_chk(ptr %copied, ptr %from, i64 -1)
  %printed = call i32 (ptr, i32, i64, ptr, ...) @__sprintf_chk(ptr %text, i32 0, i64 -1, ptr %from, i32 %byte)
  %checked = call ptr @__memcpy_chk(ptr %to, ptr %from, i64 %length, i64 64)
  ret ptr %checked
}
