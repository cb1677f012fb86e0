; title: A switch with repeated edges
; passes: spec-phis
; step: 2
; Four cases go to one block. They are four edges, each with its own phi entry.
; spec-phis leads them all through one new block; break-crit-edges would make four.
target triple = "x86_64-unknown-linux-gnu"

define i32 @days(i8 %month, i32 %t) {
top:
  switch i8 %month, label %long [
    i8 4, label %add
    i8 6, label %add
    i8 9, label %add
    i8 11, label %add
    i8 2, label %feb
  ]

long:
  br label %add

feb:
  br label %add

add:
  %n = phi i32 [ 31, %long ], [ 28, %feb ], [ 30, %top ], [ 30, %top ], [ 30, %top ], [ 30, %top ]
  %s = add i32 %t, %n
  ret i32 %s
}
