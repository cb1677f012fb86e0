; title: Two landing pads become one
; passes: simplifycfg
; Both catch everything, and go to the same handler.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)
declare i32 @__gxx_personality_v0(...)

define void @guarded() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @left() to label %next unwind label %first_pad

next:
  invoke void @right() to label %done unwind label %second_pad

first_pad:
  %first = landingpad { ptr, i32 } catch ptr null
  br label %handler

second_pad:
  %second = landingpad { ptr, i32 } catch ptr null
  br label %handler

handler:
  call void @use(i32 0)
  br label %done

done:
  ret void
}
