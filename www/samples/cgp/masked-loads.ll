; title: Narrowing a masked load
; passes: require<profile-summary>,function(codegenprepare)
; Only the low 16 bits of either load are read, beyond a phi. A mask beside each load makes it a narrow one.
target triple = "x86_64-unknown-linux-gnu"

define i32 @tag(i1 %side, ptr %a, ptr %b) {
entry:
  %first = load i32, ptr %a, align 4
  br i1 %side, label %other, label %done

other:
  %second = load i32, ptr %b, align 4
  br label %done

done:
  %word = phi i32 [ %first, %entry ], [ %second, %other ]
  %tag = and i32 %word, 65535
  ret i32 %tag
}
