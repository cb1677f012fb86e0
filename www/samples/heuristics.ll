; title: How LLVM guesses a branch
; passes: break-crit-edges
; step: 0
; Without a profile LLVM guesses. Each branch here meets another rule:
; click a probability to see which.
@quit = private constant [5 x i8] c"quit\00"

declare i32 @strcmp(ptr, ptr)
declare double @atof(ptr)
declare void @warn() cold
declare void @abort() noreturn

define double @parse(ptr %s, i32 %len) {
top:
  %null = icmp eq ptr %s, null
  br i1 %null, label %out, label %size

size:
  %neg = icmp slt i32 %len, 0
  br i1 %neg, label %die, label %word

die:
  call void @abort()
  unreachable

word:
  %d = call i32 @strcmp(ptr %s, ptr @quit)
  %same = icmp eq i32 %d, 0
  br i1 %same, label %out, label %num

num:
  %x = call double @atof(ptr %s)
  %nan = fcmp uno double %x, 0.0
  br i1 %nan, label %out, label %len.ok

len.ok:
  %long = icmp ugt i32 %len, 40
  br i1 %long, label %odd, label %out

odd:
  call void @warn()
  br label %out

out:
  %r = phi double [ 0.0, %top ], [ 0.0, %word ], [ 0.0, %num ], [ %x, %len.ok ], [ %x, %odd ]
  ret double %r
}
