; An assignment that is split keeps a link to the store that remains.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f() !dbg !3 {
  %a = alloca [2 x i32], !DIAssignID !6
    #dbg_assign(i1 poison, !5, !DIExpression(), !6, ptr %a, !DIExpression(), !4)
  store i64 30064771075, ptr %a, align 4, !DIAssignID !7
    #dbg_assign(i64 30064771075, !5, !DIExpression(), !7, ptr %a, !DIExpression(), !4)
  %v = load volatile i32, ptr %a
  ret void
}

!6 = distinct !DIAssignID()
!7 = distinct !DIAssignID()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "point.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "t", size: 64, encoding: DW_ATE_unsigned))
