; title: A compare beside a subtraction
; passes: require<profile-summary>,function(codegenprepare)
; With its operands in the order of the subtraction, the compare can use its flags.
target triple = "x86_64-unknown-linux-gnu"

define i32 @room(i32 %used, i32 %size) {
entry:
  %fits = icmp slt i32 %used, %size
  %left = sub i32 %size, %used
  %room = select i1 %fits, i32 %left, i32 0
  ret i32 %room
}
