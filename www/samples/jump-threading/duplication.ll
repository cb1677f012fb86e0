; title: A branch on a phi moves into a predecessor
; passes: jump-threading
; No edge decides %wanted. But in a copy of %join, the branch tests %is_small itself.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @ask()
declare void @use()

define void @filter(i1 %is_asked, i32 %size) {
entry:
  br i1 %is_asked, label %asked, label %measured

asked:
  %answer = call i1 @ask()
  br label %join

measured:
  %is_small = icmp ult i32 %size, 64
  br label %join

join:
  %wanted = phi i1 [ %is_small, %measured ], [ %answer, %asked ]
  br i1 %wanted, label %keep, label %done

keep:
  call void @use()
  br label %done

done:
  ret void
}
