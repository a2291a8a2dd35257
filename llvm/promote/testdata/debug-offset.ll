; A variable in the upper half of a slot is a shift of its value.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i1 %c, i32 %x) !dbg !3 {
entry:
  %a = alloca i32
    #dbg_declare(ptr %a, !5, !DIExpression(DW_OP_plus_uconst, 2), !4)
  store i32 0, ptr %a
  br i1 %c, label %then, label %join
then:
  store i32 %x, ptr %a
  br label %join
join:
  %r = load i32, ptr %a
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "point.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "t", size: 16, encoding: DW_ATE_unsigned))
