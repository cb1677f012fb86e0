; title: Two throws become one
; passes: simplifycfg<sink-common-insts>
; Both checks throw through the same function, and unwind to the same pad.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @fail(i32)
declare i32 @__gxx_personality_v0(...)

define void @check(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  %is_low = icmp slt i32 %x, 0
  br i1 %is_low, label %low, label %next

low:
  invoke void @fail(i32 1) to label %never unwind label %pad

next:
  call void @left()
  %is_high = icmp sgt i32 %x, 99
  br i1 %is_high, label %high, label %done

high:
  invoke void @fail(i32 2) to label %never unwind label %pad

never:
  unreachable

pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @right()
  resume { ptr, i32 } %exception

done:
  ret void
}
