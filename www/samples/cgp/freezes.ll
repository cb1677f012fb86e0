; title: Moving a freeze through a compare
; passes: require<profile-summary>,function(codegenprepare)
; With the operand frozen, the branch can use the flags of the compare.
target triple = "x86_64-unknown-linux-gnu"

declare void @report()

define void @check(i32 %code) {
entry:
  %failed = icmp ne i32 %code, 0
  %frozen = freeze i1 %failed
  br i1 %frozen, label %fail, label %done

fail:
  call void @report()
  br label %done

done:
  ret void
}
