; title: A cold call gets its own address
; passes: require<profile-summary>,function(codegenprepare)
; Only the error path passes %status on. With a copy there, the hot path folds the offset into its store
; and keeps no register for %status.
target triple = "x86_64-unknown-linux-gnu"

declare void @complain(ptr) cold

define void @update(ptr %job, i32 %code) {
entry:
  %status = getelementptr inbounds i8, ptr %job, i64 24
  store i32 %code, ptr %status, align 4
  %failed = icmp slt i32 %code, 0
  br i1 %failed, label %error, label %done

error:
  call void @complain(ptr %status)
  unreachable

done:
  ret void
}
