; title: A loop header is not threaded
; passes: jump-threading
; Each state knows the next, so every edge into %dispatch decides its switch. Threading them would dissolve the
; loop into a cycle with several entries.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @read_word()
declare void @skip_spaces()

define void @scan() {
entry:
  br label %dispatch

dispatch:
  %state = phi i32 [ 0, %entry ], [ 1, %spaces ], [ 0, %word ]
  switch i32 %state, label %done [
    i32 0, label %spaces
    i32 1, label %word
  ]

spaces:
  call void @skip_spaces()
  br label %dispatch

word:
  %more = call i1 @read_word()
  br i1 %more, label %dispatch, label %done

done:
  ret void
}
