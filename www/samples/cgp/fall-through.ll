; title: Merging fall-through blocks
; passes: require<profile-summary>,function(codegenprepare)
; Blocks are merged only in a function that the pass has changed anyway: here it widens the switch first.
target triple = "x86_64-unknown-linux-gnu"

declare void @log(i32)

define void @report(i8 %kind) {
entry:
  switch i8 %kind, label %done [
    i8 1, label %first
    i8 2, label %second
  ]

first:
  call void @log(i32 1)
  br label %more

more:
  call void @log(i32 10)
  br label %done

second:
  call void @log(i32 2)
  br label %done

done:
  ret void
}
