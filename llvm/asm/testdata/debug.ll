define void @f(i32 %x, i32 %y) !dbg !4 {
  %slot = alloca i64, align 8, !DIAssignID !10
    #dbg_assign(i1 poison, !7, !DIExpression(), !10, ptr %slot, !DIExpression(), !9)
    #dbg_declare(ptr %slot, !7, !DIExpression(), !9)
    #dbg_value(i32 %x, !7, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !9)
    #dbg_value(i32 %y, !7, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !9)
    #dbg_value(i32 %x, !7, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !DILocation(line: 3, scope: !4))
    #dbg_value(!DIArgList(i32 %x, i32 1), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_stack_value), !9)
    #dbg_value(!{}, !7, !DIExpression(), !9)
    #dbg_label(!11, !9)
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!other = !{!20, !21, !22}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a/b = c;.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "operator=", scope: !1, file: !1, type: !5, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{null})
!7 = !DILocalVariable(name: "v", scope: !4, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 7, scope: !4)
!10 = distinct !DIAssignID()
!11 = !DILabel(scope: !4, name: "out", file: !1, line: 4)
!20 = !DIEnumerator(name: "big", value: 340282366920938463463374607431768211455, isUnsigned: true)
!21 = !DISubrange(count: -1, lowerBound: !7)
!22 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!8, null})
