; passes: pgo-instr-gen
; Selects, indirect calls and sizes, and what only looks like them.

define i32 @selects(i1 %c, <2 x i1> %lanes, <2 x i32> %v) {
  %a = select i1 %c, i32 1, i32 2
  %b = select i1 true, i32 %a, i32 3
  %w = select <2 x i1> %lanes, <2 x i32> %v, <2 x i32> zeroinitializer
  ret i32 %b
}

define void @sites(ptr %f, ptr %p, i32 %short, i64 %long) {
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %short, i1 false)
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 8, i1 false)
  call void %f()
  call void asm "nop", ""()
  %a = call i32 @memcmp(ptr %p, ptr %f, i64 %long)
  %b = call i32 @bcmp(ptr %p, ptr %f, i64 %long)
  %c = call i32 @memcmp(ptr %p, ptr %f, i64 %long) #0
  ret void
}

define void @funclets(ptr %f, i32 %size) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void %f() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch []
  call void %f() [ "funclet"(token %pad) ]
  call void @llvm.memset.p0.i32(ptr %f, i8 0, i32 %size, i1 false)
  catchret from %pad to label %after
after:
  call void @llvm.memset.p0.i32(ptr %f, i8 0, i32 %size, i1 false)
  br label %done
done:
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare i32 @__CxxFrameHandler3(...)

attributes #0 = { nobuiltin }
