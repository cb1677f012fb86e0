; passes: print<branch-prob>
declare i32 @memcmp(ptr, ptr, i64)
declare void @rare() #0
declare void @llvm.trap()
declare i32 @personality(...)
attributes #0 = { cold }

define void @comparisons(ptr %p, i32 %n, double %x) {
pointer:
  %a = icmp ne ptr %p, null
  br i1 %a, label %negative, label %end
negative:
  %b = icmp slt i32 %n, 0
  br i1 %b, label %minus.one, label %end
minus.one:
  %c = icmp sgt i32 %n, -1
  br i1 %c, label %one.bit, label %end
one.bit:
  %bit = and i32 %n, -2147483648
  %d = icmp eq i32 %bit, 0
  br i1 %d, label %library, label %end
library:
  %order = call i32 @memcmp(ptr %p, ptr %p, i64 4)
  %e = icmp eq i32 %order, 5
  br i1 %e, label %library.order, label %end
library.order:
  %f = icmp sgt i32 %order, 0
  br i1 %f, label %ordered.equal, label %end
ordered.equal:
  %g = fcmp oeq double %x, 1.0
  br i1 %g, label %unordered.equal, label %end
unordered.equal:
  %h = fcmp ueq double %x, 1.0
  br i1 %h, label %nan, label %end
nan:
  %i = fcmp uno double %x, %x
  br i1 %i, label %other, label %end
other:
  ret void
end:
  ret void
}

define void @estimates(i32 %n, i1 %c) personality ptr @personality {
entry:
  switch i32 %n, label %call [ i32 0, label %never i32 1, label %toward.trap i32 2, label %cold ]
call:
  invoke void @estimates(i32 0, i1 %c) to label %end unwind label %pad
toward.trap:
  br i1 %c, label %trap, label %never
trap:
  call void @llvm.trap()
  unreachable
never:
  unreachable
cold:
  call void @rare()
  br label %end
pad:
  %e = landingpad i32 cleanup
  br label %end
end:
  ret void
}

define void @weights(i32 %n, i1 %c) {
huge:
  switch i32 %n, label %starved [ i32 0, label %end i32 1, label %end ], !prof !{!"branch_weights", i32 4294967295, i32 4294967295, i32 7}
starved:
  switch i32 %n, label %zero [ i32 0, label %never i32 1, label %end ], !prof !{!"branch_weights", i32 1, i32 90, i32 3}
zero:
  br i1 %c, label %never, label %end, !prof !{!"branch_weights", i32 5, i32 0}
never:
  unreachable
end:
  ret void
}

; The reset makes its own condition false in the next iteration.
define void @wraps(i1 %c) {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %m, %latch ]
  %next = add i32 %n, 1
  %full = icmp sge i32 %next, 8
  br i1 %full, label %reset, label %latch
reset:
  br label %latch
latch:
  %m = phi i32 [ 0, %reset ], [ %next, %loop ]
  br i1 %c, label %loop, label %end
end:
  ret void
}
