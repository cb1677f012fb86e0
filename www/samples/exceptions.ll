; title: Edges that cannot be split
; passes: break-crit-edges
; try { open(); if (more) read(); } catch (...) { }
; Both unwind edges are critical, and neither can be split.
declare void @open()
declare void @read()
declare void @recover(ptr)
declare i32 @__gxx_personality_v0(...)

define void @load(i1 %more) personality ptr @__gxx_personality_v0 {
top:
  invoke void @open() to label %ask unwind label %pad

ask:
  br i1 %more, label %get, label %end

get:
  invoke void @read() to label %end unwind label %pad

pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %what = extractvalue { ptr, i32 } %e, 0
  call void @recover(ptr %what)
  br label %end

end:
  ret void
}
