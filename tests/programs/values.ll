source_filename = "values.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.Box = type { [3 x i64], double }
%struct.__va_list_tag = type { i32, i32, ptr, ptr }
@steps = dso_local local_unnamed_addr global [2 x ptr] [ptr @twice, ptr @ones], align 16
@.str = private unnamed_addr constant [17 x i8] c"%ld %ld %.3f %g\0A\00", align 1
@.str.1 = private unnamed_addr constant [18 x i8] c"%d|%-4d|%+04d|%x\0A\00", align 1
@.str.2 = private unnamed_addr constant [18 x i8] c"%llx %016llx %Le\0A\00", align 1
@.str.3 = private unnamed_addr constant [9 x i8] c"cfgscope\00", align 1
@.str.4 = private unnamed_addr constant [16 x i8] c"%s %zu %d %.2s\0A\00", align 1
@.str.5 = private unnamed_addr constant [4 x i8] c"--d\00", align 1
@stdout = external local_unnamed_addr global ptr, align 8
define dso_local void @grown(ptr dead_on_unwind noalias writable writeonly sret(%struct.Box) align 8 captures(none) %0, ptr noundef byval(%struct.Box) align 8 captures(none) %1, i32 noundef %2) local_unnamed_addr {
  %4 = sext i32 %2 to i64
  br label %9
5:
  %6 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %7 = load double, ptr %6, align 8, !tbaa !8
  %8 = fmul double %7, 1.500000e+00
  store double %8, ptr %6, align 8, !tbaa !8
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %0, ptr noundef nonnull align 8 dereferenceable(32) %1, i64 32, i1 false), !tbaa.struct !11
  ret void
9:
  %10 = phi i64 [ 0, %3 ], [ %14, %9 ]
  %11 = getelementptr inbounds nuw i64, ptr %1, i64 %10
  %12 = load i64, ptr %11, align 8, !tbaa !14
  %13 = add nsw i64 %12, %4
  store i64 %13, ptr %11, align 8, !tbaa !14
  %14 = add nuw nsw i64 %10, 1
  %15 = icmp eq i64 %14, 3
  br i1 %15, label %5, label %9, !llvm.loop !16
}
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @llvm.lifetime.end.p0(ptr captures(none))
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg)
define dso_local noundef <4 x i32> @mixed(<4 x i32> noundef %0, <4 x i32> noundef %1) local_unnamed_addr {
  %3 = mul <4 x i32> %1, %0
  %4 = icmp sgt <4 x i32> %0, %1
  %5 = sext <4 x i1> %4 to <4 x i32>
  %6 = shufflevector <4 x i32> %3, <4 x i32> %5, <4 x i32> <i32 3, i32 0, i32 5, i32 6>
  ret <4 x i32> %6
}
define dso_local double @mean(i32 noundef %0, ...) local_unnamed_addr {
  %2 = alloca [1 x %struct.__va_list_tag], align 16
  call void @llvm.lifetime.start.p0(ptr nonnull %2)
  call void @llvm.va_start.p0(ptr nonnull %2)
  %3 = icmp sgt i32 %0, 0
  br i1 %3, label %4, label %11
4:
  %5 = getelementptr inbounds nuw i8, ptr %2, i64 4
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %7 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %8 = load ptr, ptr %7, align 16
  %9 = load i32, ptr %5, align 4
  %10 = load ptr, ptr %6, align 8
  br label %15
11:
  %12 = phi double [ 0.000000e+00, %1 ], [ %32, %27 ]
  call void @llvm.va_end.p0(ptr %2)
  %13 = sitofp i32 %0 to double
  %14 = fdiv double %12, %13
  call void @llvm.lifetime.end.p0(ptr nonnull %2)
  ret double %14
15:
  %16 = phi ptr [ %10, %4 ], [ %28, %27 ]
  %17 = phi i32 [ %9, %4 ], [ %29, %27 ]
  %18 = phi i32 [ 0, %4 ], [ %33, %27 ]
  %19 = phi double [ 0.000000e+00, %4 ], [ %32, %27 ]
  %20 = icmp ult i32 %17, 161
  br i1 %20, label %21, label %25
21:
  %22 = zext nneg i32 %17 to i64
  %23 = getelementptr i8, ptr %8, i64 %22
  %24 = add nuw nsw i32 %17, 16
  store i32 %24, ptr %5, align 4
  br label %27
25:
  %26 = getelementptr i8, ptr %16, i64 8
  store ptr %26, ptr %6, align 8
  br label %27
27:
  %28 = phi ptr [ %16, %21 ], [ %26, %25 ]
  %29 = phi i32 [ %24, %21 ], [ %17, %25 ]
  %30 = phi ptr [ %23, %21 ], [ %16, %25 ]
  %31 = load double, ptr %30, align 8, !tbaa !13
  %32 = fadd double %19, %31
  %33 = add nuw nsw i32 %18, 1
  %34 = icmp eq i32 %33, %0
  br i1 %34, label %11, label %15, !llvm.loop !19
}
declare void @llvm.va_start.p0(ptr)
declare void @llvm.va_end.p0(ptr)
define dso_local range(i32 -2147483648, 2147483647) i32 @twice(i32 noundef %0) {
  %2 = shl nsw i32 %0, 1
  ret i32 %2
}
define dso_local range(i32 0, 33) i32 @ones(i32 noundef %0) {
  %2 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %0)
  ret i32 %2
}
declare i32 @llvm.ctpop.i32(i32)
define dso_local noundef i32 @main(i32 noundef %0, ptr noundef readnone captures(none) %1) local_unnamed_addr {
  %3 = alloca %struct.Box, align 8
  %4 = alloca %struct.Box, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  store i64 1, ptr %3, align 8, !tbaa !14
  %5 = getelementptr inbounds nuw i8, ptr %3, i64 8
  store i64 2, ptr %5, align 8, !tbaa !14
  %6 = getelementptr inbounds nuw i8, ptr %3, i64 16
  %7 = sext i32 %0 to i64
  store i64 %7, ptr %6, align 8, !tbaa !14
  %8 = getelementptr inbounds nuw i8, ptr %3, i64 24
  store double 1.000000e-01, ptr %8, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  call void @grown(ptr dead_on_unwind nonnull writable sret(%struct.Box) align 8 %4, ptr noundef nonnull byval(%struct.Box) align 8 %3, i32 noundef 10)
  %9 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %10 = load i64, ptr %9, align 8, !tbaa !14
  %11 = getelementptr inbounds nuw i8, ptr %4, i64 24
  %12 = load double, ptr %11, align 8, !tbaa !8
  %13 = tail call double (i32, ...) @mean(i32 noundef 3, double noundef 1.000000e+00, double noundef 2.000000e+00, double noundef 4.500000e+00)
  %14 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i64 noundef %7, i64 noundef %10, double noundef %12, double noundef %13)
  %15 = insertelement <4 x i32> <i32 1, i32 9, i32 3, i32 poison>, i32 %0, i64 3
  %16 = tail call <4 x i32> @mixed(<4 x i32> noundef %15, <4 x i32> noundef <i32 5, i32 6, i32 7, i32 8>)
  %17 = extractelement <4 x i32> %16, i64 0
  %18 = extractelement <4 x i32> %16, i64 1
  %19 = extractelement <4 x i32> %16, i64 2
  %20 = extractelement <4 x i32> %16, i64 3
  %21 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, i32 noundef %17, i32 noundef %18, i32 noundef %19, i32 noundef %20)
  %22 = add nsw i64 %7, 4886718345
  %23 = zext nneg i64 %22 to i128
  %24 = mul nuw nsw i128 %23, 18364758544493064720
  %25 = lshr i128 %24, 64
  %26 = trunc nuw nsw i128 %25 to i64
  %27 = trunc i128 %24 to i64
  %28 = add nsw i32 %0, 2
  %29 = sitofp i32 %28 to x86_fp80
  %30 = fdiv x86_fp80 0xK3FFF8000000000000000, %29
  %31 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, i64 noundef %26, i64 noundef %27, x86_fp80 noundef %30)
  %32 = add nsw i32 %0, 20
  %33 = sext i32 %32 to i64
  %34 = tail call noalias ptr @malloc(i64 noundef %33)
  %35 = shl nsw i32 %0, 3
  %36 = sext i32 %35 to i64
  tail call void @llvm.memset.p0.i64(ptr align 1 %34, i8 45, i64 %36, i1 false)
  %37 = getelementptr inbounds nuw i8, ptr %34, i64 8
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(9) %37, ptr noundef nonnull align 1 dereferenceable(9) @.str.3, i64 9, i1 false)
  %38 = getelementptr inbounds nuw i8, ptr %34, i64 2
  %39 = mul nsw i32 %0, 3
  %40 = sext i32 %39 to i64
  tail call void @llvm.memmove.p0.p0.i64(ptr nonnull align 1 %38, ptr nonnull align 1 %37, i64 %40, i1 false)
  %41 = tail call i64 @strlen(ptr noundef nonnull dereferenceable(1) %34)
  %42 = tail call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %34, ptr noundef nonnull dereferenceable(4) @.str.5)
  %43 = lshr i32 %42, 31
  %44 = tail call ptr @strchr(ptr noundef nonnull dereferenceable(1) %34, i32 noundef 115)
  %45 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.4, ptr noundef nonnull %34, i64 noundef %41, i32 noundef %43, ptr noundef %44)
  tail call void @free(ptr noundef %34)
  %46 = icmp sgt i32 %0, 0
  br i1 %46, label %47, label %50
47:
  %48 = mul i32 %0, 5
  %49 = tail call i32 @llvm.smax.i32(i32 %48, i32 1)
  br label %53
50:
  %51 = phi i32 [ 7, %2 ], [ %60, %53 ]
  %52 = tail call i32 @putchar(i32 10)
  tail call void @exit(i32 noundef %51)
  unreachable
53:
  %54 = phi i32 [ %65, %53 ], [ 0, %47 ]
  %55 = phi i32 [ %60, %53 ], [ 7, %47 ]
  %56 = and i32 %54, 1
  %57 = zext nneg i32 %56 to i64
  %58 = getelementptr inbounds nuw ptr, ptr @steps, i64 %57
  %59 = load ptr, ptr %58, align 8, !tbaa !20
  %60 = tail call i32 %59(i32 noundef %55)
  %61 = srem i32 %60, 10
  %62 = add nsw i32 %61, 48
  %63 = load ptr, ptr @stdout, align 8, !tbaa !22
  %64 = tail call noundef i32 @putc(i32 noundef %62, ptr noundef %63)
  %65 = add nuw nsw i32 %54, 1
  %66 = icmp eq i32 %65, %49
  br i1 %66, label %50, label %53, !llvm.loop !24
}
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr
declare noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg)
declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg)
declare i64 @strlen(ptr noundef captures(none)) local_unnamed_addr
declare i32 @strcmp(ptr noundef captures(none), ptr noundef captures(none)) local_unnamed_addr
declare ptr @strchr(ptr noundef, i32 noundef) local_unnamed_addr
declare void @free(ptr allocptr noundef captures(none)) local_unnamed_addr
declare noundef i32 @putchar(i32 noundef) local_unnamed_addr
declare void @exit(i32 noundef) local_unnamed_addr
declare noundef i32 @putc(i32 noundef, ptr noundef captures(none)) local_unnamed_addr
declare i32 @llvm.smax.i32(i32, i32)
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
!8 = !{!9, !10, i64 24}
!9 = !{!"Box", !6, i64 0, !10, i64 24}
!10 = !{!"double", !6, i64 0}
!11 = !{i64 0, i64 24, !12, i64 24, i64 8, !13}
!12 = !{!6, !6, i64 0}
!13 = !{!10, !10, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !6, i64 0}
!16 = distinct !{!16, !17, !18}
!17 = !{!"llvm.loop.mustprogress"}
!18 = !{!"llvm.loop.unroll.disable"}
!19 = distinct !{!19, !17, !18}
!20 = !{!21, !21, i64 0}
!21 = !{!"any pointer", !6, i64 0}
!22 = !{!23, !23, i64 0}
!23 = !{!"p1 _ZTS8_IO_FILE", !21, i64 0}
!24 = distinct !{!24, !17, !18}
