define i32 @area(i32 %side) !dbg !3 {
  %sides = alloca [4 x i32]
    #dbg_declare(ptr %sides, !4, !DIExpression(), !DILocation(line: 2, column: 7, scope: !3))
  call void @measure(ptr %sides), !dbg !DILocation(line: 3, column: 3, scope: !3)
  call void @measure(ptr @measure), !dbg !DILocation(line: 4, column: 3, scope: !3)
  %wide = mul i32 %side, 8
  %area = mul i32 %wide, 3
  ret i32 %area
}

declare void @measure(ptr)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "area.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "area", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "sides", scope: !3, file: !1, line: 2)
