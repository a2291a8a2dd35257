; Each piece describes its fragment of the variable, as a value or in memory.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(i32 %x, i32 %y) !dbg !3 {
  %a = alloca [2 x i32]
    #dbg_declare(ptr %a, !5, !DIExpression(), !4)
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  store i32 %x, ptr %a
  store volatile i32 %y, ptr %a4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "point.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "t", size: 64, encoding: DW_ATE_unsigned))
