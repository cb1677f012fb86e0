; title: An address is computed again
; passes: require<profile-summary>,function(codegenprepare)
; The load can add up %points + 8 × %i + 4 by itself, but only if it sees the sum in its own block.
; Pick RISC-V, which has no index register: there only the 4 moves.
target triple = "x86_64-unknown-linux-gnu"

%struct.point = type { i32, i32 }

define i32 @height(ptr %points, i64 %i, i1 %wanted) {
entry:
  %point = getelementptr inbounds %struct.point, ptr %points, i64 %i
  %y = getelementptr inbounds i8, ptr %point, i64 4
  br i1 %wanted, label %read, label %skip

read:
  %value = load i32, ptr %y, align 4
  ret i32 %value

skip:
  ret i32 0
}
