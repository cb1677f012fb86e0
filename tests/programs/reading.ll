source_filename = "reading.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@.str = private unnamed_addr constant [32 x i8] c"%d,%i %*s %2hhx%f%Lf %[^]a-c]%n\00", align 1
@.str.1 = private unnamed_addr constant [27 x i8] c"%d: %d %d %d %g %Lg %s %d\0A\00", align 1
@.str.2 = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@stdin = external local_unnamed_addr global ptr, align 8
@.str.3 = private unnamed_addr constant [5 x i8] c"[%s]\00", align 1
@.str.4 = private unnamed_addr constant [6 x i8] c"%d %s\00", align 1
@.str.5 = private unnamed_addr constant [6 x i8] c"%d %d\00", align 1
@.str.6 = private unnamed_addr constant [4 x i8] c" %d\00", align 1
@.str.7 = private unnamed_addr constant [8 x i8] c" %d %d\0A\00", align 1
@.str.8 = private unnamed_addr constant [6 x i8] c"7 % x\00", align 1
@.str.9 = private unnamed_addr constant [9 x i8] c"%d %% %d\00", align 1
@.str.10 = private unnamed_addr constant [15 x i8] c"%d %d %ld %ld\0A\00", align 1
@.str.11 = private unnamed_addr constant [14 x i8] c"%Lg %d %a %d\0A\00", align 1
@.str.12 = private unnamed_addr constant [3 x i8] c"%g\00", align 1
@.str.13 = private unnamed_addr constant [7 x i8] c"-1e999\00", align 1
@.str.14 = private unnamed_addr constant [5 x i8] c" %d\0A\00", align 1
@.str.15 = private unnamed_addr constant [14 x i8] c"/no/such/file\00", align 1
@.str.16 = private unnamed_addr constant [2 x i8] c"r\00", align 1
@.str.17 = private unnamed_addr constant [6 x i8] c"fopen\00", align 1
define dso_local noundef i32 @main() local_unnamed_addr {
  %1 = alloca i32, align 4
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  %4 = alloca i8, align 1
  %5 = alloca float, align 4
  %6 = alloca x86_fp80, align 16
  %7 = alloca [8 x i8], align 1
  %8 = alloca [16 x i8], align 16
  %9 = alloca ptr, align 8
  %10 = alloca i64, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %1)
  call void @llvm.lifetime.start.p0(ptr nonnull %2)
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  call void @llvm.lifetime.start.p0(ptr nonnull %5)
  call void @llvm.lifetime.start.p0(ptr nonnull %6)
  call void @llvm.lifetime.start.p0(ptr nonnull %7)
  call void @llvm.lifetime.start.p0(ptr nonnull %8)
  %11 = call i32 (ptr, ...) @__isoc99_scanf(ptr noundef nonnull @.str, ptr noundef nonnull %1, ptr noundef nonnull %2, ptr noundef nonnull %4, ptr noundef nonnull %5, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef nonnull %3)
  %12 = load i32, ptr %1, align 4, !tbaa !4
  %13 = load i32, ptr %2, align 4, !tbaa !4
  %14 = load i8, ptr %4, align 1, !tbaa !8
  %15 = sext i8 %14 to i32
  %16 = load float, ptr %5, align 4, !tbaa !9
  %17 = fpext float %16 to double
  %18 = load x86_fp80, ptr %6, align 16, !tbaa !11
  %19 = load i32, ptr %3, align 4, !tbaa !4
  %20 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, i32 noundef %11, i32 noundef %12, i32 noundef %13, i32 noundef %15, double noundef %17, x86_fp80 noundef %18, ptr noundef nonnull %7, i32 noundef %19)
  %21 = call i32 (ptr, ...) @__isoc99_scanf(ptr noundef nonnull @.str.2, ptr noundef nonnull %1)
  %22 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, i32 noundef %21)
  %23 = load ptr, ptr @stdin, align 8, !tbaa !13
  %24 = call i32 @ungetc(i32 noundef 62, ptr noundef %23)
  %25 = load ptr, ptr @stdin, align 8, !tbaa !13
  %26 = call ptr @fgets(ptr noundef nonnull %8, i32 noundef 6, ptr noundef %25)
  %27 = icmp ne ptr %26, null
  %28 = load i8, ptr %8, align 16
  %29 = icmp ne i8 %28, 46
  %30 = select i1 %27, i1 %29, i1 false
  br i1 %30, label %31, label %39
31:
  %32 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.3, ptr noundef nonnull %8)
  %33 = load ptr, ptr @stdin, align 8, !tbaa !13
  %34 = call ptr @fgets(ptr noundef nonnull %8, i32 noundef 6, ptr noundef %33)
  %35 = icmp ne ptr %34, null
  %36 = load i8, ptr %8, align 16
  %37 = icmp ne i8 %36, 46
  %38 = select i1 %35, i1 %37, i1 false
  br i1 %38, label %31, label %39, !llvm.loop !16
39:
  call void @llvm.lifetime.start.p0(ptr nonnull %9)
  store ptr null, ptr %9, align 8, !tbaa !19
  call void @llvm.lifetime.start.p0(ptr nonnull %10)
  store i64 0, ptr %10, align 8, !tbaa !21
  %40 = load ptr, ptr @stdin, align 8, !tbaa !13
  %41 = call i64 @getline(ptr noundef nonnull %9, ptr noundef nonnull %10, ptr noundef %40)
  %42 = trunc i64 %41 to i32
  %43 = load ptr, ptr %9, align 8, !tbaa !19
  %44 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.4, i32 noundef %42, ptr noundef %43)
  %45 = load ptr, ptr @stdin, align 8, !tbaa !13
  %46 = call i64 @fread(ptr noundef nonnull %8, i64 noundef 2, i64 noundef 8, ptr noundef %45)
  %47 = trunc i64 %46 to i32
  %48 = load ptr, ptr @stdin, align 8, !tbaa !13
  %49 = call i32 @feof(ptr noundef %48)
  %50 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.5, i32 noundef %47, i32 noundef %49)
  %51 = load ptr, ptr @stdin, align 8, !tbaa !13
  call void @clearerr(ptr noundef %51)
  %52 = load ptr, ptr @stdin, align 8, !tbaa !13
  %53 = call i32 @feof(ptr noundef %52)
  %54 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.6, i32 noundef %53)
  %55 = call i32 (ptr, ...) @__isoc99_scanf(ptr noundef nonnull @.str.2, ptr noundef nonnull %1)
  %56 = call i32 (ptr, ptr, ...) @__isoc99_sscanf(ptr noundef nonnull @.str.8, ptr noundef nonnull @.str.9, ptr noundef nonnull %1, ptr noundef nonnull %2)
  %57 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.7, i32 noundef %55, i32 noundef %56)
  %58 = load i32, ptr %2, align 4, !tbaa !4
  %59 = load i32, ptr %1, align 4, !tbaa !4
  %60 = sub nsw i32 0, %59
  %61 = call i64 @div(i32 noundef %58, i32 noundef %60)
  %62 = trunc i64 %61 to i32
  %63 = lshr i64 %61, 32
  %64 = trunc nuw i64 %63 to i32
  %65 = sext i32 %59 to i64
  %66 = call { i64, i64 } @ldiv(i64 noundef 1099511627776, i64 noundef %65)
  %67 = extractvalue { i64, i64 } %66, 0
  %68 = extractvalue { i64, i64 } %66, 1
  %69 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.10, i32 noundef %62, i32 noundef %64, i64 noundef %67, i64 noundef %68)
  %70 = load x86_fp80, ptr %6, align 16, !tbaa !11
  %71 = call x86_fp80 @frexpl(x86_fp80 noundef %70, ptr noundef nonnull %1)
  store x86_fp80 %71, ptr %6, align 16, !tbaa !11
  %72 = load i32, ptr %1, align 4, !tbaa !4
  %73 = load float, ptr %5, align 4, !tbaa !9
  %74 = call float @nextafterf(float noundef %73, float noundef 0.000000e+00), !tbaa !4
  %75 = fpext float %74 to double
  %76 = call i32 @ilogbf(float noundef %73), !tbaa !4
  %77 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.11, x86_fp80 noundef %71, i32 noundef %72, double noundef %75, i32 noundef %76)
  %78 = call double @strtod(ptr noundef nonnull captures(none) @.str.13, ptr noundef null)
  %79 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.12, double noundef %78)
  %80 = tail call ptr @__errno_location()
  %81 = load i32, ptr %80, align 4, !tbaa !4
  %82 = icmp eq i32 %81, 34
  %83 = zext i1 %82 to i32
  %84 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.14, i32 noundef %83)
  %85 = call noalias ptr @fopen(ptr noundef nonnull @.str.15, ptr noundef nonnull @.str.16)
  %86 = icmp eq ptr %85, null
  br i1 %86, label %87, label %88
87:
  call void @perror(ptr noundef nonnull @.str.17)
  br label %88
88:
  call void @llvm.lifetime.end.p0(ptr nonnull %10)
  call void @llvm.lifetime.end.p0(ptr nonnull %9)
  call void @llvm.lifetime.end.p0(ptr nonnull %8)
  call void @llvm.lifetime.end.p0(ptr nonnull %7)
  call void @llvm.lifetime.end.p0(ptr nonnull %6)
  call void @llvm.lifetime.end.p0(ptr nonnull %5)
  call void @llvm.lifetime.end.p0(ptr nonnull %4)
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  call void @llvm.lifetime.end.p0(ptr nonnull %2)
  call void @llvm.lifetime.end.p0(ptr nonnull %1)
  ret i32 0
}
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare noundef i32 @__isoc99_scanf(ptr noundef readonly captures(none), ...) local_unnamed_addr
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr
declare noundef i32 @ungetc(i32 noundef, ptr noundef captures(none)) local_unnamed_addr
declare noundef ptr @fgets(ptr noundef writeonly, i32 noundef, ptr noundef captures(none)) local_unnamed_addr
declare i64 @getline(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr
declare noundef i64 @fread(ptr noundef writeonly captures(none), i64 noundef, i64 noundef, ptr noundef captures(none)) local_unnamed_addr
declare noundef i32 @feof(ptr noundef captures(none)) local_unnamed_addr
declare void @clearerr(ptr noundef captures(none)) local_unnamed_addr
declare noundef i32 @__isoc99_sscanf(ptr noundef readonly captures(none), ptr noundef readonly captures(none), ...) local_unnamed_addr
declare i64 @div(i32 noundef, i32 noundef) local_unnamed_addr
declare { i64, i64 } @ldiv(i64 noundef, i64 noundef) local_unnamed_addr
declare x86_fp80 @frexpl(x86_fp80 noundef, ptr noundef captures(none)) local_unnamed_addr
declare float @nextafterf(float noundef, float noundef) local_unnamed_addr
declare i32 @ilogbf(float noundef) local_unnamed_addr
declare double @strtod(ptr noundef readonly, ptr noundef captures(none)) local_unnamed_addr
declare ptr @__errno_location() local_unnamed_addr
declare noalias noundef ptr @fopen(ptr noundef readonly captures(none), ptr noundef readonly captures(none)) local_unnamed_addr
declare void @perror(ptr noundef readonly captures(none)) local_unnamed_addr
declare void @llvm.lifetime.end.p0(ptr captures(none))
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
!8 = !{!6, !6, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"float", !6, i64 0}
!11 = !{!12, !12, i64 0}
!12 = !{!"long double", !6, i64 0}
!13 = !{!14, !14, i64 0}
!14 = !{!"p1 _ZTS8_IO_FILE", !15, i64 0}
!15 = !{!"any pointer", !6, i64 0}
!16 = distinct !{!16, !17, !18}
!17 = !{!"llvm.loop.mustprogress"}
!18 = !{!"llvm.loop.unroll.disable"}
!19 = !{!20, !20, i64 0}
!20 = !{!"p1 omnipotent char", !15, i64 0}
!21 = !{!22, !22, i64 0}
!22 = !{!"long", !6, i64 0}
