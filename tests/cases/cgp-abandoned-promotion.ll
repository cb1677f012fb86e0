; passes: require<profile-summary>,function(codegenprepare)
; Promoting %wide past %mask is tried and undone in every round, which turns the uses of %mask around each time.
; That decides which of them gets the first truncation.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i32, i32, i32, i64)

define void @f(i32 %bits, i1 %c) {
entry:
  %mask = shl nuw nsw i32 1, %bits
  %wide = zext i32 %mask to i64
  br i1 %c, label %then, label %done

then:
  %one = add i32 %mask, 1
  %two = add i32 %mask, 2
  %three = add i32 %mask, 3
  call void @use(i32 %one, i32 %two, i32 %three, i64 %wide)
  br label %done

done:
  ret void
}
