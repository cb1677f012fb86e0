; passes: jump-threading
target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)
declare i32 @get()
declare void @barrier() convergent
declare i32 @personality(...)
declare void @llvm.experimental.noalias.scope.decl(metadata)

; Two edges share one copy, and a value of the block needs a phi afterwards. The switch earns a discount.
define i32 @shared_copy(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %join
                                i32 1, label %join ], !prof !0
other:
  %unknown = call i32 @get()
  br label %join
join:
  %kind = phi i32 [ 7, %entry ], [ 7, %entry ], [ %unknown, %other ]
  %a = call i32 @get()
  call void @work(i32 %a)
  %b = add i32 %a, %kind
  switch i32 %kind, label %done [ i32 7, label %seven
                                  i32 8, label %done ], !prof !1
seven:
  call void @work(i32 %b)
  br label %done
done:
  ret i32 %b
}

define void @addresses(i1 %c, ptr %other) {
entry:
  br i1 %c, label %known, label %join
known:
  call void @work(i32 0)
  br label %join
join:
  %target = phi ptr [ blockaddress(@addresses, %second), %known ], [ %other, %entry ]
  indirectbr ptr %target, [ label %first, label %second ]
first:
  call void @work(i32 1)
  ret void
second:
  call void @work(i32 2)
  ret void
}

define void @landing_pad() personality ptr @personality {
entry:
  invoke void @work(i32 0) to label %more unwind label %pad
more:
  invoke void @work(i32 1) to label %done unwind label %pad
pad:
  %is_built = phi i1 [ false, %entry ], [ true, %more ]
  %exception = landingpad { ptr, i32 } cleanup
  br i1 %is_built, label %destroy, label %onwards
destroy:
  call void @work(i32 2)
  br label %onwards
onwards:
  resume { ptr, i32 } %exception
done:
  ret void
}

define void @scopes(i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work(i32 0)
  br label %join
join:
  %go = phi i1 [ true, %side ], [ %d, %entry ]
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  store i32 0, ptr %p, align 4, !noalias !4
  br i1 %go, label %yes, label %no
yes:
  call void @work(i32 1)
  ret void
no:
  ret void
}

define void @convergent(i1 %c, i1 %d) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work(i32 0)
  br label %join
join:
  %go = phi i1 [ true, %side ], [ %d, %entry ]
  call void @barrier()
  br i1 %go, label %yes, label %no
yes:
  call void @work(i32 1)
  ret void
no:
  ret void
}

; One call is within the usual threshold, but not within that of minsize.
define void @small(i1 %c, i1 %d) minsize {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work(i32 0)
  br label %join
join:
  %go = phi i1 [ true, %side ], [ %d, %entry ]
  call void @work(i32 2)
  br i1 %go, label %yes, label %no
yes:
  call void @work(i32 1)
  ret void
no:
  ret void
}

define void @into_a_header(i1 %c, i1 %d) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work(i32 0)
  br label %join
join:
  %go = phi i1 [ true, %entry ], [ %d, %side ]
  br i1 %go, label %loop, label %done
loop:
  %more = call i32 @get()
  %again = icmp ne i32 %more, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

!0 = !{!"branch_weights", i32 10, i32 20, i32 30}
!1 = !{!"branch_weights", !"expected", i32 1, i32 2000, i32 1}
!2 = distinct !{!2, !"domain"}
!3 = distinct !{!3, !2, !"p"}
!4 = !{!3}
