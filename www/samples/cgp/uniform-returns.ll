; title: A call that always returns one address
; passes: require<profile-summary>,function(codegenprepare)
; @settings always returns @table, so the load after the call can use the result, which is in a register.
target triple = "x86_64-unknown-linux-gnu"

@table = global i32 0

declare void @fill()

define i32 @first() {
entry:
  %found = call ptr @settings()
  %value = load i32, ptr @table, align 4
  ret i32 %value
}

define ptr @settings() {
entry:
  call void @fill()
  ret ptr @table
}
