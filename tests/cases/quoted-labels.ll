; passes: break-crit-edges
; Block names that need quotes: brackets, spaces, ';', '%', ':' and a hex escape.
define i32 @"pick<[u8; 2]>::(low)"(i32 %key) {
"way in":
  switch i32 %key, label %"slot[0] <a>" [
    i32 1, label %"semi; 50%: off"
    i32 2, label %"say \22hi\22"
  ]
"slot[0] <a>":
  ret i32 10
"semi; 50%: off":
  ret i32 20
"say \22hi\22":
  ret i32 30
}
