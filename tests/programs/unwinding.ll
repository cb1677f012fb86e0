source_filename = "unwinding.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@_ZTIi = external constant ptr
@_ZTIPKc = external constant ptr
@.str = private unnamed_addr constant [11 x i8] c"caught %d\0A\00", align 1
@.str.1 = private unnamed_addr constant [14 x i8] c"wrong handler\00", align 1
@.str.2 = private unnamed_addr constant [10 x i8] c"leave %d\0A\00", align 1
define dso_local noundef i32 @_Z7descendi(i32 noundef %0) local_unnamed_addr personality ptr @__gxx_personality_v0 {
  %2 = icmp eq i32 %0, 3
  br i1 %2, label %3, label %8
3:
  %4 = tail call ptr @__cxa_allocate_exception(i64 4)
  store i32 30, ptr %4, align 16, !tbaa !4
  invoke void @__cxa_throw(ptr nonnull %4, ptr nonnull @_ZTIi, ptr null)
          to label %14 unwind label %5
5:
  %6 = landingpad { ptr, i32 }
          cleanup
  %7 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, i32 noundef %0)
  resume { ptr, i32 } %6
8:
  %9 = add nsw i32 %0, 1
  %10 = invoke noundef i32 @_Z7descendi(i32 noundef %9)
          to label %11 unwind label %5
11:
  %12 = add nsw i32 %10, 1
  %13 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.2, i32 noundef %0)
  ret i32 %12
14:
  unreachable
}
declare ptr @__cxa_allocate_exception(i64) local_unnamed_addr
declare void @__cxa_throw(ptr, ptr, ptr) local_unnamed_addr
declare i32 @__gxx_personality_v0(...)
define dso_local noundef i32 @main(i32 noundef %0, ptr noundef readnone captures(none) %1) local_unnamed_addr personality ptr @__gxx_personality_v0 {
  %3 = invoke noundef i32 @_Z7descendi(i32 noundef %0)
          to label %21 unwind label %4
4:
  %5 = landingpad { ptr, i32 }
          catch ptr @_ZTIPKc
          catch ptr @_ZTIi
  %6 = extractvalue { ptr, i32 } %5, 0
  %7 = extractvalue { ptr, i32 } %5, 1
  %8 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIPKc)
  %9 = icmp eq i32 %7, %8
  br i1 %9, label %10, label %13
10:
  %11 = tail call ptr @__cxa_begin_catch(ptr %6)
  %12 = tail call i32 @puts(ptr noundef nonnull dereferenceable(1) @.str.1)
  br label %20
13:
  %14 = tail call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi)
  %15 = icmp eq i32 %7, %14
  br i1 %15, label %16, label %23
16:
  %17 = tail call ptr @__cxa_begin_catch(ptr %6)
  %18 = load i32, ptr %17, align 4, !tbaa !4
  %19 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %18)
  br label %20
20:
  tail call void @__cxa_end_catch()
  br label %21
21:
  %22 = phi i32 [ %3, %2 ], [ 5, %20 ]
  ret i32 %22
23:
  resume { ptr, i32 } %5
}
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr
declare void @__cxa_end_catch() local_unnamed_addr
declare noundef i32 @puts(ptr noundef readonly captures(none)) local_unnamed_addr
!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}
!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
