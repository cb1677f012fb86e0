; passes: mem2reg,lcssa

; The slot of %half is too small for its variable.
define i32 @count(i32 %n) !dbg !3 {
entry:
  %i = alloca i32, align 4
  %half = alloca i16, align 2
    #dbg_declare(ptr %i, !5, !DIExpression(), !8)
    #dbg_declare(ptr %half, !6, !DIExpression(), !8)
  store i16 1, ptr %half, align 2
  store i32 0, ptr %i, align 4, !dbg !8
  br label %loop

loop:
  %old = load i32, ptr %i, align 4
  %new = add i32 %old, 1, !dbg !9
  store i32 %new, ptr %i, align 4, !dbg !9
  %more = icmp slt i32 %new, %n
  br i1 %more, label %loop, label %done

done:
  %last = load i32, ptr %i, align 4
    #dbg_value(i32 %last, !6, !DIExpression(), !9)
  ret i32 %last
}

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
