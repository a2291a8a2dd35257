; A declared variable becomes fragments, an assignment follows its field, and a pointer to the whole is lost.
define i32 @f(i32 %x) !dbg !3 {
  %s = alloca { i32, i32 }
  %t = alloca { i32, i32 }, !DIAssignID !10
    #dbg_declare(ptr %s, !6, !DIExpression(), !5)
    #dbg_assign(i1 poison, !7, !DIExpression(), !10, ptr %t, !DIExpression(), !5)
    #dbg_value(ptr %s, !8, !DIExpression(), !5)
  %s2 = getelementptr i8, ptr %s, i64 4, !dbg !5
  store i32 %x, ptr %s2, !dbg !5
  store i32 0, ptr %s, !dbg !5
  store i32 %x, ptr %t, !dbg !5, !DIAssignID !11
    #dbg_assign(i32 %x, !7, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !11, ptr %t, !DIExpression(), !5)
  %v = load i32, ptr %s2, !dbg !5
  ret i32 %v, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "s", scope: !3, type: !4)
!7 = !DILocalVariable(name: "t", scope: !3, type: !4)
!8 = !DILocalVariable(name: "p", scope: !3, type: !4)
!9 = !DISubroutineType(types: !{})
!10 = distinct !DIAssignID()
!11 = distinct !DIAssignID()
