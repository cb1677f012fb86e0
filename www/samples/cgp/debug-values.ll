; title: Placing debug values
; passes: require<profile-summary>,function(codegenprepare)
; A debug record that comes before its value would be lost in instruction selection, so it moves after it.
target triple = "x86_64-unknown-linux-gnu"

define i32 @twice(i32 %x) !dbg !3 {
entry:
    #dbg_value(i32 %sum, !5, !DIExpression(), !6)
  %sum = add i32 %x, %x, !dbg !6
  ret i32 %sum, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 2)
!6 = !DILocation(line: 2, scope: !3)
