; passes: print<block-freq>
; Frequencies beyond 2^64 and below 2^-64, an endless loop, counts, and irreducible loops with and
; without header weights.
define void @deep(i1 %c) {
entry:
  br label %h0
h0:
  br label %h1
h1:
  br label %h2
h2:
  br label %h3
h3:
  br label %l3
l3:
  br i1 %c, label %h3, label %l2, !prof !0
l2:
  br i1 %c, label %h2, label %l1, !prof !0
l1:
  br i1 %c, label %h1, label %l0, !prof !0
l0:
  br i1 %c, label %h0, label %end, !prof !0
end:
  ret void
}

define void @rare(i1 %c) !prof !{!"function_entry_count", i64 123456789012} {
b0:
  br i1 %c, label %end, label %b1, !prof !0
b1:
  br i1 %c, label %end, label %b2, !prof !0
b2:
  br i1 %c, label %end, label %b3, !prof !0
b3:
  br i1 %c, label %end, label %b4, !prof !0
b4:
  br i1 %c, label %end, label %b5, !prof !0
b5:
  br label %b5
dead:
  br label %b5
end:
  ret void
}

define void @tangle(i1 %c, i8 %n) {
entry:
  br label %outer
outer:
  switch i8 %n, label %a [ i8 0, label %b i8 1, label %end ]
a:
  br i1 %c, label %a, label %c1
b:
  br i1 %c, label %d, label %outer
c1:
  br i1 %c, label %d, label %b
d:
  switch i8 %n, label %c1 [ i8 0, label %a i8 1, label %end ]
end:
  ret void
}

define void @weighted(i1 %c, i8 %n) {
entry:
  br label %outer
outer:
  switch i8 %n, label %a [ i8 0, label %b i8 1, label %end ]
a:
  br i1 %c, label %a, label %c1, !irr_loop !{!"loop_header_weight", i64 40}
b:
  br i1 %c, label %d, label %outer
c1:
  br i1 %c, label %d, label %b
d:
  switch i8 %n, label %c1 [ i8 0, label %a i8 1, label %end ]
end:
  ret void
}

!0 = !{!"branch_weights", i32 1000003, i32 1}
