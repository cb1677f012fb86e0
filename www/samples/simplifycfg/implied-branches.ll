; title: One test implies the next
; passes: simplifycfg
; Where x > 10, there is no need to ask whether x > 5.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @nested(i32 %x) {
entry:
  %is_large = icmp sgt i32 %x, 10
  br i1 %is_large, label %large, label %done

large:
  call void @left()
  %is_medium = icmp sgt i32 %x, 5
  br i1 %is_medium, label %medium, label %done

medium:
  call void @right()
  br label %done

done:
  ret void
}
