; title: Dropping assumptions
; passes: require<profile-summary>,function(codegenprepare)
; The optimisers have used what llvm.assume told them. It goes, with the code that only fed it.
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.assume(i1)

define i32 @first(ptr %items) {
entry:
  %address = ptrtoint ptr %items to i64
  %low = and i64 %address, 15
  %aligned = icmp eq i64 %low, 0
  call void @llvm.assume(i1 %aligned)
  %item = load i32, ptr %items, align 16
  ret i32 %item
}
