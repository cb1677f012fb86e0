; title: A mask moves to its test
; passes: require<profile-summary>,function(codegenprepare)
; An `and` that is only compared with zero is one `test`, or on AArch64 part of the branch, if the two are in
; one block.
target triple = "x86_64-unknown-linux-gnu"

declare void @act()

define void @if_dirty(i32 %flags, i1 %enabled) {
entry:
  %dirty = and i32 %flags, 4
  br i1 %enabled, label %check, label %done

check:
  %is_clean = icmp eq i32 %dirty, 0
  br i1 %is_clean, label %done, label %flush

flush:
  call void @act()
  br label %done

done:
  ret void
}
