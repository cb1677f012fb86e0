; title: A select on a phi is unfolded
; passes: jump-threading
; The edge from %entry decides %price. As a branch, the select can be threaded.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @is_member()

define i32 @charge(i1 %has_card, i32 %full, i32 %reduced) {
entry:
  br i1 %has_card, label %card, label %join

card:
  %answer = call i1 @is_member()
  br label %join

join:
  %member = phi i1 [ false, %entry ], [ %answer, %card ]
  %price = select i1 %member, i32 %reduced, i32 %full
  ret i32 %price
}
