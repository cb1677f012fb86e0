; What LLVM 22 harms when -profcheck-disable-metadata-fixes switches its own fixes off, and what it keeps.
declare void @work(i32)
declare void @rest(i32)

define i32 @either(i32 %x, i32 %y) !prof !0 {
entry:
  %small = icmp slt i32 %x, 10
  br i1 %small, label %both, label %second, !prof !1
second:
  %odd = icmp ugt i32 %y, 7
  br i1 %odd, label %both, label %neither, !prof !2
both:
  call void @work(i32 %x)
  ret i32 1
neither:
  call void @rest(i32 %y)
  ret i32 0
}

define i32 @inverted(i32 %x) !prof !0 {
entry:
  %set = icmp ne i32 %x, 0
  br i1 %set, label %yes, label %no, !prof !1
yes:
  call void @work(i32 %x)
  ret i32 1
no:
  call void @rest(i32 %x)
  ret i32 0
}

define i32 @pair(i32 %x) !prof !0 {
entry:
  switch i32 %x, label %other [
    i32 10, label %ten
    i32 20, label %twenty
  ], !prof !3
ten:
  br label %end
twenty:
  br label %end
other:
  br label %end
end:
  %result = phi i32 [ 7, %ten ], [ 2, %twenty ], [ 4, %other ]
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 30, i32 70}
!3 = !{!"branch_weights", i32 500, i32 300, i32 200}
