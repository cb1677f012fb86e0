; title: Constant and undefined conditions are folded
; passes: jump-threading
; A branch on undef may go either way, and is sent where the fewest other edges lead.
target triple = "x86_64-unknown-linux-gnu"

declare void @trace()

define i32 @configured(i1 %is_quick) {
entry:
  br i1 %is_quick, label %done, label %level

level:
  %is_verbose = icmp sgt i32 3, 1
  br i1 %is_verbose, label %unset, label %done

unset:
  br i1 undef, label %done, label %traced

traced:
  call void @trace()
  ret i32 1

done:
  ret i32 0
}
