; title: A landing pad that does nothing
; passes: simplifycfg
; It only lets the exception go on, so the invoke becomes a call.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare i32 @__gxx_personality_v0(...)

define void @pass_on() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @left() to label %done unwind label %pad

pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception

done:
  ret void
}
