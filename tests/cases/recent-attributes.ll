; passes: print<branch-prob>,print<block-freq>
; Attributes and flags newer than most third-party grammars.
define range(i32 0, 256) i32 @peek(ptr initializes((0, 2)) %out, ptr captures(none) %in, i32 %i) memory(argmem: readwrite) {
entry:
  store <2 x i8> splat (i8 0), ptr %out, align 2
  %small = icmp samesign ult i32 %i, 16
  br i1 %small, label %read, label %skip, !prof !0
read:
  %wide = zext nneg i32 %i to i64
  %at = getelementptr inbounds nuw i8, ptr %in, i64 %wide
  %byte = load i8, ptr %at, align 1
  %v = zext i8 %byte to i32
  %odd = or disjoint i32 %v, 0
  br label %skip
skip:
  %r = phi i32 [ %odd, %read ], [ 0, %entry ]
  %again = icmp eq i32 %r, 9
  br i1 %again, label %a, label %b, !prof !1
a:
  ret i32 0
b:
  ret i32 %r
}
!0 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!1 = !{!"unknown", !"some-pass"}
