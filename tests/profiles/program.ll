; *** IR Dump Before PGOInstrumentationGen on [module] ***
; ModuleID = 'program.c'
source_filename = "program.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@table = dso_local local_unnamed_addr global [2 x ptr] [ptr @twice, ptr @negate], align 16
@to = dso_local local_unnamed_addr global [64 x i8] zeroinitializer, align 16
@from = dso_local local_unnamed_addr global [64 x i8] zeroinitializer, align 16
@sink = dso_local global i32 0, align 4

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @unused(i32 noundef %x) local_unnamed_addr #0 {
entry:
  %tobool.not = icmp eq i32 %x, 0
  br i1 %tobool.not, label %cond.end, label %cond.true

cond.true:                                        ; preds = %entry
  %call = call i32 @twice(i32 noundef %x)
  br label %cond.end

cond.end:                                         ; preds = %entry, %cond.true
  %cond = phi i32 [ %call, %cond.true ], [ 7, %entry ]
  ret i32 %cond
}

; Function Attrs: noinline nounwind uwtable
define internal i32 @twice(i32 noundef %x) #0 {
entry:
  %mul = shl nsw i32 %x, 1
  ret i32 %mul
}

; Function Attrs: noinline nounwind uwtable
define internal range(i32 -2147483647, -2147483648) i32 @negate(i32 noundef %x) #0 {
entry:
  %sub = sub nsw i32 0, %x
  ret i32 %sub
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @work(i32 noundef %rounds, i32 noundef %size) local_unnamed_addr #0 {
entry:
  br label %for.cond

for.cond:                                         ; preds = %if.end, %entry
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %if.end ]
  %cmp = icmp slt i32 %i.0, %rounds
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  ret void

for.body:                                         ; preds = %for.cond
  %rem = and i32 %i.0, 3
  %cmp1 = icmp eq i32 %rem, 0
  br i1 %cmp1, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %conv = sext i32 %size to i64
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 16 @to, ptr nonnull align 16 @from, i64 %conv, i1 false)
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  %idxprom = zext i1 %cmp1 to i64
  %arrayidx = getelementptr inbounds nuw ptr, ptr @table, i64 %idxprom
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !8
  %call = call i32 %0(i32 noundef %i.0) #3
  store volatile i32 %call, ptr @sink, align 4, !tbaa !4
  %inc = add nuw nsw i32 %i.0, 1
  br label %for.cond, !llvm.loop !10
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %argc, ptr noundef %argv) local_unnamed_addr #2 {
entry:
  %add = add nsw i32 %argc, 2
  call void @work(i32 noundef 100, i32 noundef %add)
  ret i32 0
}

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"any pointer", !6, i64 0}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
