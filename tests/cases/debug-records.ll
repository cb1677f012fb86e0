; passes: break-crit-edges
; Debug records (LLVM 19+) sit between instructions and are not instructions.
define i32 @twice(i32 %n) !dbg !3 {
entry:
    #dbg_value(i32 %n, !5, !DIExpression(), !7)
  br label %body, !dbg !7
body:
  %d = shl i32 %n, 1, !dbg !7
    #dbg_value(!DIArgList(i32 %n, i32 %d), !5, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 0, DW_OP_minus, DW_OP_stack_value), !7)
  ret i32 %d, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
