; The slot is "owner". A pointer to it and an inlined callee's parameter must not give it their
; names, and the call to blame is placed in the owner's function.
declare void @use(ptr)

define void @f() !dbg !4 {
  %slot = alloca i32
    #dbg_value(ptr %slot, !9, !DIExpression(), !10)
    #dbg_declare(ptr %slot, !8, !DIExpression(), !11)
    #dbg_declare(ptr %slot, !7, !DIExpression(), !10)
  call void @use(ptr %slot), !dbg !11
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "it's.c", directory: ".")
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !2, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !1)
!5 = distinct !DISubprogram(name: "callee", file: !2, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "owner", scope: !4, file: !2, line: 11, type: !6)
!8 = !DILocalVariable(name: "parameter", arg: 1, scope: !5, file: !2, line: 1, type: !6)
!9 = !DILocalVariable(name: "pointer", scope: !4, file: !2, line: 12, type: !6)
!10 = !DILocation(line: 13, column: 3, scope: !4)
!11 = !DILocation(line: 2, column: 5, scope: !5, inlinedAt: !10)
