; passes: require<profile-summary>,function(codegenprepare)
; A sunk address is cast before it is moved on, and a non-integral pointer is never made from an integer.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128-ni:2"
target triple = "x86_64-unknown-linux-gnu"

define i32 @cast_first(ptr %record, i1 %wanted) {
entry:
  %field = getelementptr inbounds i32, ptr %record, i64 3
  %far = addrspacecast ptr %field to ptr addrspace(1)
  br i1 %wanted, label %read, label %skip

read:
  %value = load i32, ptr addrspace(1) %far, align 4
  ret i32 %value

skip:
  ret i32 0
}

define i32 @not_from_an_integer(i64 %number, i1 %wanted) {
entry:
  %plain = inttoptr i64 %number to ptr
  %managed = addrspacecast ptr %plain to ptr addrspace(2)
  %field = getelementptr i32, ptr addrspace(2) %managed, i64 3
  br i1 %wanted, label %read, label %skip

read:
  %value = load i32, ptr addrspace(2) %field, align 4
  ret i32 %value

skip:
  ret i32 0
}
