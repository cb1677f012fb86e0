; passes: break-crit-edges
; As clang -O0 emits it: opt skips optional passes on this function.
define i32 @plain(i1 %c) #0 {
entry:
  br i1 %c, label %extra, label %join
extra:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 1, %extra ]
  ret i32 %r
}
attributes #0 = { noinline optnone }
