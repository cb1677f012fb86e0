; ModuleID = 'collatz.c'
source_filename = "collatz.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@sink = dso_local global i32 0, align 4

; Function Attrs: cold noinline nounwind optnone uwtable
define dso_local i32 @unused(i32 noundef %x) #0 !dbg !38 !prof !41 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
  %0 = load i32, ptr %x.addr, align 4, !dbg !42
  %tobool = icmp ne i32 %0, 0, !dbg !42
  br i1 %tobool, label %cond.true, label %cond.false, !dbg !42

cond.true:                                        ; preds = %entry
  %1 = load i32, ptr %x.addr, align 4, !dbg !43
  %conv = sext i32 %1 to i64, !dbg !43
  %call = call i32 @steps(i64 noundef %conv), !dbg !44
  br label %cond.end, !dbg !42

cond.false:                                       ; preds = %entry
  br label %cond.end, !dbg !42

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %call, %cond.true ], [ 7, %cond.false ], !dbg !42
  ret i32 %cond, !dbg !45
}

; Function Attrs: inlinehint noinline nounwind optnone uwtable
define internal i32 @steps(i64 noundef %n) #1 !dbg !46 !prof !47 !PGOFuncName !48 {
entry:
  %n.addr.i4 = alloca i64, align 8
  %n.addr.i = alloca i64, align 8
  %n.addr = alloca i64, align 8
  %count = alloca i32, align 4
  store i64 %n, ptr %n.addr, align 8
  store i32 0, ptr %count, align 4, !dbg !49
  br label %while.cond, !dbg !50

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i64, ptr %n.addr, align 8, !dbg !51
  %cmp = icmp ne i64 %0, 1, !dbg !52
  br i1 %cmp, label %while.body, label %while.end, !dbg !50, !prof !53

while.body:                                       ; preds = %while.cond
  %1 = load i64, ptr %n.addr, align 8, !dbg !54
  %rem = srem i64 %1, 2, !dbg !55
  %cmp1 = icmp eq i64 %rem, 0, !dbg !56
  %conv = zext i1 %cmp1 to i32, !dbg !56
  %conv2 = sext i32 %conv to i64, !dbg !54
  %tobool = icmp ne i64 %conv2, 0, !dbg !57
  br i1 %tobool, label %if.then, label %if.else, !dbg !57, !prof !58

if.then:                                          ; preds = %while.body
  %2 = load i64, ptr %n.addr, align 8, !dbg !59
  store i64 %2, ptr %n.addr.i4, align 8
  %3 = load volatile i32, ptr @sink, align 4, !dbg !60
  %inc.i5 = add nsw i32 %3, 1, !dbg !60
  store volatile i32 %inc.i5, ptr @sink, align 4, !dbg !60
  %4 = load i64, ptr %n.addr.i4, align 8, !dbg !63
  %div.i6 = sdiv i64 %4, 2, !dbg !64
  store i64 %div.i6, ptr %n.addr, align 8, !dbg !65
  br label %if.end, !dbg !66

if.else:                                          ; preds = %while.body
  %5 = load i64, ptr %n.addr, align 8, !dbg !67
  %mul = mul nsw i64 6, %5, !dbg !68
  %add = add nsw i64 %mul, 2, !dbg !69
  store i64 %add, ptr %n.addr.i, align 8
  %6 = load volatile i32, ptr @sink, align 4, !dbg !70
  %inc.i = add nsw i32 %6, 1, !dbg !70
  store volatile i32 %inc.i, ptr @sink, align 4, !dbg !70
  %7 = load i64, ptr %n.addr.i, align 8, !dbg !72
  %div.i = sdiv i64 %7, 2, !dbg !73
  store i64 %div.i, ptr %n.addr, align 8, !dbg !74
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %8 = load i32, ptr %count, align 4, !dbg !75
  %inc = add nsw i32 %8, 1, !dbg !75
  store i32 %inc, ptr %count, align 4, !dbg !75
  br label %while.cond, !dbg !50, !llvm.loop !76

while.end:                                        ; preds = %while.cond
  %9 = load i32, ptr %count, align 4, !dbg !79
  ret i32 %9, !dbg !80
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #2 !dbg !81 !prof !82 {
entry:
  %retval = alloca i32, align 4
  %best = alloca i32, align 4
  %i = alloca i32, align 4
  %length = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  store i32 0, ptr %best, align 4, !dbg !83
  store i32 1, ptr %i, align 4, !dbg !84
  br label %for.cond, !dbg !85

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !86
  %cmp = icmp sle i32 %0, 1000, !dbg !87
  br i1 %cmp, label %for.body, label %for.end, !dbg !88, !prof !89

for.body:                                         ; preds = %for.cond
  %1 = load i32, ptr %i, align 4, !dbg !90
  %conv = sext i32 %1 to i64, !dbg !90
  %call = call i32 @steps(i64 noundef %conv), !dbg !91
  store i32 %call, ptr %length, align 4, !dbg !92
  %2 = load i32, ptr %length, align 4, !dbg !93
  %rem = srem i32 %2, 3, !dbg !94
  switch i32 %rem, label %sw.epilog [
    i32 0, label %sw.bb
    i32 1, label %sw.bb1
  ], !dbg !95, !prof !96

sw.bb:                                            ; preds = %for.body
  %3 = load volatile i32, ptr @sink, align 4, !dbg !97
  %add = add nsw i32 %3, 1, !dbg !97
  store volatile i32 %add, ptr @sink, align 4, !dbg !97
  br label %sw.epilog, !dbg !98

sw.bb1:                                           ; preds = %for.body
  %4 = load volatile i32, ptr @sink, align 4, !dbg !99
  %add2 = add nsw i32 %4, 2, !dbg !99
  store volatile i32 %add2, ptr @sink, align 4, !dbg !99
  br label %sw.epilog, !dbg !100

sw.epilog:                                        ; preds = %for.body, %sw.bb1, %sw.bb
  %5 = load i32, ptr %length, align 4, !dbg !101
  %6 = load i32, ptr %best, align 4, !dbg !102
  %cmp3 = icmp sgt i32 %5, %6, !dbg !103
  br i1 %cmp3, label %if.then, label %if.end, !dbg !103, !prof !104

if.then:                                          ; preds = %sw.epilog
  %7 = load i32, ptr %length, align 4, !dbg !105
  store i32 %7, ptr %best, align 4, !dbg !106
  br label %if.end, !dbg !107

if.end:                                           ; preds = %if.then, %sw.epilog
  br label %for.inc, !dbg !108

for.inc:                                          ; preds = %if.end
  %8 = load i32, ptr %i, align 4, !dbg !109
  %inc = add nsw i32 %8, 1, !dbg !109
  store i32 %inc, ptr %i, align 4, !dbg !109
  br label %for.cond, !dbg !88, !llvm.loop !110

for.end:                                          ; preds = %for.cond
  %9 = load i32, ptr %best, align 4, !dbg !111
  %cmp5 = icmp ne i32 %9, 178, !dbg !112
  %conv6 = zext i1 %cmp5 to i32, !dbg !112
  ret i32 %conv6, !dbg !113
}

attributes #0 = { cold noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { inlinehint noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8, !9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "collatz.c", directory: ".", checksumkind: CSK_MD5, checksum: "766f65e6cf6efa7e3b75fb3be56bd29c")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{i32 1, !"ProfileSummary", !10}
!10 = !{!11, !12, !13, !14, !15, !16, !17, !18, !19, !20}
!11 = !{!"ProfileFormat", !"InstrProf"}
!12 = !{!"TotalCount", i64 121773}
!13 = !{!"MaxCount", i64 59542}
!14 = !{!"MaxInternalCount", i64 19653}
!15 = !{!"MaxFunctionCount", i64 59542}
!16 = !{!"NumCounts", i64 11}
!17 = !{!"NumFunctions", i64 4}
!18 = !{!"IsPartialProfile", i64 0}
!19 = !{!"PartialProfileRatio", double 0.000000e+00}
!20 = !{!"DetailedSummary", !21}
!21 = !{!22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37}
!22 = !{i32 10000, i64 59542, i32 1}
!23 = !{i32 100000, i64 59542, i32 1}
!24 = !{i32 200000, i64 59542, i32 1}
!25 = !{i32 300000, i64 59542, i32 1}
!26 = !{i32 400000, i64 59542, i32 1}
!27 = !{i32 500000, i64 39889, i32 2}
!28 = !{i32 600000, i64 39889, i32 2}
!29 = !{i32 700000, i64 39889, i32 2}
!30 = !{i32 800000, i64 39889, i32 2}
!31 = !{i32 900000, i64 19653, i32 3}
!32 = !{i32 950000, i64 19653, i32 3}
!33 = !{i32 990000, i64 1000, i32 5}
!34 = !{i32 999000, i64 329, i32 7}
!35 = !{i32 999900, i64 19, i32 8}
!36 = !{i32 999990, i64 19, i32 8}
!37 = !{i32 999999, i64 19, i32 8}
!38 = distinct !DISubprogram(name: "unused", scope: !1, file: !1, line: 21, type: !39, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!39 = !DISubroutineType(types: !40)
!40 = !{}
!41 = !{!"function_entry_count", i64 0}
!42 = !DILocation(line: 22, column: 10, scope: !38)
!43 = !DILocation(line: 22, column: 20, scope: !38)
!44 = !DILocation(line: 22, column: 14, scope: !38)
!45 = !DILocation(line: 22, column: 3, scope: !38)
!46 = distinct !DISubprogram(name: "steps", scope: !1, file: !1, line: 9, type: !39, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0)
!47 = !{!"function_entry_count", i64 1000}
!48 = !{!"collatz.c;steps"}
!49 = !DILocation(line: 10, column: 7, scope: !46)
!50 = !DILocation(line: 11, column: 3, scope: !46)
!51 = !DILocation(line: 11, column: 10, scope: !46)
!52 = !DILocation(line: 11, column: 12, scope: !46)
!53 = !{!"branch_weights", i32 59542, i32 1000}
!54 = !DILocation(line: 12, column: 26, scope: !46)
!55 = !DILocation(line: 12, column: 28, scope: !46)
!56 = !DILocation(line: 12, column: 32, scope: !46)
!57 = !DILocation(line: 12, column: 9, scope: !46)
!58 = !{!"branch_weights", i32 39889, i32 19653}
!59 = !DILocation(line: 13, column: 17, scope: !46)
!60 = !DILocation(line: 5, column: 7, scope: !61, inlinedAt: !62)
!61 = distinct !DISubprogram(name: "halve", scope: !1, file: !1, line: 4, type: !39, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0)
!62 = distinct !DILocation(line: 13, column: 11, scope: !46)
!63 = !DILocation(line: 6, column: 10, scope: !61, inlinedAt: !62)
!64 = !DILocation(line: 6, column: 12, scope: !61, inlinedAt: !62)
!65 = !DILocation(line: 13, column: 9, scope: !46)
!66 = !DILocation(line: 13, column: 7, scope: !46)
!67 = !DILocation(line: 15, column: 21, scope: !46)
!68 = !DILocation(line: 15, column: 19, scope: !46)
!69 = !DILocation(line: 15, column: 23, scope: !46)
!70 = !DILocation(line: 5, column: 7, scope: !61, inlinedAt: !71)
!71 = distinct !DILocation(line: 15, column: 11, scope: !46)
!72 = !DILocation(line: 6, column: 10, scope: !61, inlinedAt: !71)
!73 = !DILocation(line: 6, column: 12, scope: !61, inlinedAt: !71)
!74 = !DILocation(line: 15, column: 9, scope: !46)
!75 = !DILocation(line: 16, column: 10, scope: !46)
!76 = distinct !{!76, !50, !77, !78}
!77 = !DILocation(line: 17, column: 3, scope: !46)
!78 = !{!"llvm.loop.mustprogress"}
!79 = !DILocation(line: 18, column: 10, scope: !46)
!80 = !DILocation(line: 18, column: 3, scope: !46)
!81 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 25, type: !39, scopeLine: 25, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!82 = !{!"function_entry_count", i64 1}
!83 = !DILocation(line: 26, column: 7, scope: !81)
!84 = !DILocation(line: 27, column: 12, scope: !81)
!85 = !DILocation(line: 27, column: 8, scope: !81)
!86 = !DILocation(line: 27, column: 19, scope: !81)
!87 = !DILocation(line: 27, column: 21, scope: !81)
!88 = !DILocation(line: 27, column: 3, scope: !81)
!89 = !{!"branch_weights", i32 1000, i32 1}
!90 = !DILocation(line: 28, column: 24, scope: !81)
!91 = !DILocation(line: 28, column: 18, scope: !81)
!92 = !DILocation(line: 28, column: 9, scope: !81)
!93 = !DILocation(line: 29, column: 13, scope: !81)
!94 = !DILocation(line: 29, column: 20, scope: !81)
!95 = !DILocation(line: 29, column: 5, scope: !81)
!96 = !{!"branch_weights", i32 331, i32 340, i32 329}
!97 = !DILocation(line: 31, column: 12, scope: !81)
!98 = !DILocation(line: 32, column: 7, scope: !81)
!99 = !DILocation(line: 34, column: 12, scope: !81)
!100 = !DILocation(line: 35, column: 7, scope: !81)
!101 = !DILocation(line: 37, column: 9, scope: !81)
!102 = !DILocation(line: 37, column: 18, scope: !81)
!103 = !DILocation(line: 37, column: 16, scope: !81)
!104 = !{!"branch_weights", i32 19, i32 981}
!105 = !DILocation(line: 38, column: 14, scope: !81)
!106 = !DILocation(line: 38, column: 12, scope: !81)
!107 = !DILocation(line: 38, column: 7, scope: !81)
!108 = !DILocation(line: 39, column: 3, scope: !81)
!109 = !DILocation(line: 27, column: 31, scope: !81)
!110 = distinct !{!110, !88, !108, !78}
!111 = !DILocation(line: 40, column: 10, scope: !81)
!112 = !DILocation(line: 40, column: 15, scope: !81)
!113 = !DILocation(line: 40, column: 3, scope: !81)
