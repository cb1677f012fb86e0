; title: An empty cleanup, on Windows
; passes: simplifycfg
; The inner cleanup has no code left, so the invoke unwinds past it.
target triple = "x86_64-pc-windows-msvc"

declare void @left()
declare void @right()
declare void @use(i32)
declare i32 @__CxxFrameHandler3(...)

define void @nested() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @left() to label %next unwind label %outer

next:
  invoke void @right() to label %done unwind label %inner

inner:
  %empty = cleanuppad within none []
  cleanupret from %empty unwind label %outer

outer:
  %pad = cleanuppad within none []
  call void @use(i32 0) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller

done:
  ret void
}
