@g = global i32 0, !dbg !10

define i32 @f(i32 %x) !dbg !50 {
  %slot = alloca i64, align 8, !DIAssignID !60
    #dbg_declare(ptr %slot, !53, !DIExpression(), !56)
    #dbg_assign(i1 poison, !54, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !60, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !56)
    #dbg_value(i32 %y, !54, !DIExpression(), !56)
  %y = add i32 %x, 1, !dbg !56
    #dbg_value(i32 %y, !54, !DIExpression(), !57)
    #dbg_value(!DIArgList(i32 %x, i32 7), !54, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !56)
    #dbg_value(!{}, !54, !DIExpression(), !56)
    #dbg_declare_value(ptr %slot, !53, !DIExpression(), !56)
    #dbg_label(!55, !56)
  %z = add i32 %y, 1, !dbg !56
  ret i32 %z, !dbg !57
}

!llvm.dbg.cu = !{!0, !3}
!llvm.module.flags = !{!2}
!rest = !{!20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "p", isOptimized: true, flags: "-g", runtimeVersion: 2, splitDebugFilename: "s.dwo", emissionKind: FullDebug, globals: !{!10}, macros: !{!5}, dwoId: 18446744073709551615, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: GNU, rangesBaseAddress: true, sysroot: "/", sdk: "k")
!1 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !4)
!4 = !DIFile(filename: "b.c", directory: "/d")
!5 = !DIMacroFile(line: 3, file: !1, nodes: !{!6})
!6 = !DIMacro(type: DW_MACINFO_define, line: 4, name: "M", value: "1")

!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !0, file: !1, line: 2, type: !20, isLocal: true, align: 64)

!20 = !DIBasicType(name: "int", size: 32, align: 16, dataSize: 17, encoding: DW_ATE_signed, num_extra_inhabitants: 3, flags: DIFlagBigEndian)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0, annotations: !{})
!22 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !21, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthAuthenticatesNullValues: true)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !24, file: !1, line: 5, baseType: !20, size: 8, offset: !DIExpression(DW_OP_push_object_address), flags: DIFlagPublic | DIFlagBitField, extraData: i64 3)
!24 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 64, num_extra_inhabitants: 1, elements: !{!23}, runtimeLang: DW_LANG_Swift, vtableHolder: !24, templateParams: !{!33, !34}, identifier: "_S", specification: !26)
!25 = !DICompositeType(tag: DW_TAG_array_type, baseType: !20, elements: !{!30}, dataLocation: !DIExpression(), associated: !11, allocated: !11, rank: 0, bitStride: i32 3)
!26 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!27, !28, !29}, enumKind: DW_APPLE_ENUM_KIND_Closed)
!27 = !DIEnumerator(name: "least", value: -9223372036854775808)
!28 = !DIEnumerator(name: "most", value: 18446744073709551615, isUnsigned: true)
!29 = !DIEnumerator(name: "wide", value: -170141183460469231731687303715884105728)
!30 = !DISubrange(count: -1, lowerBound: 0, stride: !11)
!31 = !DIGenericSubrange(lowerBound: -2, upperBound: !11, stride: 4)
!32 = !DISubrangeType(name: "r", file: !1, line: 1, size: 8, baseType: !20, lowerBound: -3, upperBound: i32 9, bias: 1)
!33 = !DITemplateTypeParameter(name: "T", type: !20, defaulted: true)
!34 = !DITemplateValueParameter(name: "N", type: !20, value: ptr @g)
!35 = !DIFixedPointType(name: "q", size: 32, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -3, denominator: 1000)
!36 = !DIFixedPointType(name: "b", size: 32, encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: -4)
!37 = !DIStringType(name: "s", stringLength: !11, stringLocationExpression: !DIExpression(), size: 8, encoding: DW_ATE_ASCII)
!38 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!39 = !DIModule(scope: !38, name: "m", configMacros: "-D", includePath: "/i", apinotes: "a", file: !1, line: 3, isDecl: true)
!40 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !38, entity: !39, file: !1, line: 7, elements: !{})
!41 = !DIObjCProperty(name: "p", file: !1, line: 8, setter: "set", getter: "get", attributes: 5, type: !20)
!42 = !DICommonBlock(scope: !38, declaration: !11, name: "c", file: !1, line: 9)
!43 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {null, !"s", !20})
!44 = !DISubprogram(name: "v", scope: !24, containingType: !24, virtuality: DW_VIRTUALITY_virtual, thisAdjustment: -8, isDefinition: false, isLocal: true, thrownTypes: !{!20}, targetFuncName: "t")

!50 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 10, type: !51, scopeLine: 11, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!53}, keyInstructions: true)
!51 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_Swift, types: !{null, !20})
!52 = !DILexicalBlockFile(scope: !58, file: !4, discriminator: 0)
!53 = !DILocalVariable(name: "x", arg: 1, scope: !50, file: !1, line: 10, type: !20, flags: DIFlagArtificial, align: 8)
!54 = !DILocalVariable(name: "y", scope: !52, type: !20)
!55 = !DILabel(scope: !50, name: "l", file: !1, line: 12, column: 3, isArtificial: true, coroSuspendIdx: 0)
!56 = !DILocation(line: 0, scope: !50)
!57 = !DILocation(line: 13, column: 65535, scope: !52, inlinedAt: !56, isImplicitCode: true, atomGroup: 1152921504606846977, atomRank: 2)
!58 = distinct !DILexicalBlock(scope: !50, file: !1, line: 12, column: 1)
!60 = distinct !DIAssignID()
