; title: Branching on zero
; passes: require<profile-summary>,function(codegenprepare)
; %n < 8 says the same as %words == 0, and RISC-V can test that without loading a constant. Try x86-64.
target triple = "riscv64-unknown-linux-gnu"

declare void @copy_words(i64)

define void @copy(i64 %n) {
entry:
  %is.short = icmp ult i64 %n, 8
  br i1 %is.short, label %done, label %long

long:
  %words = lshr i64 %n, 3
  call void @copy_words(i64 %words)
  br label %done

done:
  ret void
}
