; passes: mem2reg,lcssa
; llvm: 12

define i32 @count(i32 %n) !dbg !3 {
entry:
  %i = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %i, metadata !5, metadata !DIExpression()), !dbg !8
  store i32 0, i32* %i, align 4, !dbg !8
  br label %loop

loop:
  %old = load i32, i32* %i, align 4
  %new = add i32 %old, 1, !dbg !9
  store i32 %new, i32* %i, align 4, !dbg !9
  %more = icmp slt i32 %new, %n
  br i1 %more, label %loop, label %done

done:
  %last = load i32, i32* %i, align 4
  call void @llvm.dbg.value(metadata i32 %last, metadata !6, metadata !DIExpression()), !dbg !9
  ret i32 %last
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "count", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "i", scope: !3, type: !7)
!6 = !DILocalVariable(name: "other", scope: !3, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, column: 3, scope: !3)
!9 = !DILocation(line: 3, column: 5, scope: !3)
