; title: Indirect calls and sizes
; passes: pgo-instr-gen
; Press Run. Of 100 calls through the pointer, 75 reach @small; the Values table has both histograms.

@from = global [64 x i8] zeroinitializer
@to = global [64 x i8] zeroinitializer
@report = private constant [17 x i8] c"copied %d bytes\0A\00"

declare i32 @printf(ptr, ...)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

define i32 @small() {
entry:
  ret i32 4
}

define i32 @large() {
entry:
  ret i32 64
}

define i32 @main() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %copy ]
  %total = phi i32 [ 0, %entry ], [ %sum, %copy ]
  %phase = and i32 %i, 3
  %is_fourth = icmp eq i32 %phase, 0
  %measure = select i1 %is_fourth, ptr @large, ptr @small
  %size = call i32 %measure()
  %fits = icmp ule i32 %size, 64
  br i1 %fits, label %copy, label %overflow

copy:
  call void @llvm.memcpy.p0.p0.i32(ptr @to, ptr @from, i32 %size, i1 false)
  %sum = add i32 %total, %size
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %done

overflow:
  ret i32 1

done:
  %printed = call i32 (ptr, ...) @printf(ptr @report, i32 %sum)
  ret i32 0
}
