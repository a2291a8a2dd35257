; The dialect of LLVM 16, which 19 and 22 read too.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = constant [2 x i32] [i32 40, i32 2]

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

define i32 @get(ptr nocapture readonly %p) memory(read, argmem: readwrite) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define i32 @main() !dbg !3 {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !4, metadata !DIExpression()), !dbg !7
  %x = call i32 @get(ptr getelementptr inbounds ([2 x i32], ptr @table, i64 0, i64 1)), !dbg !7
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 1), metadata !8, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !7
  call void @llvm.dbg.label(metadata !9), !dbg !7
  store i32 %x, ptr %slot, align 4, !annotation !10
  %y = load i32, ptr %slot, align 4
  ret i32 %y, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "old.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "slot", scope: !3, type: !5)
!5 = !DIDerivedType(tag: DW_TAG_typedef, name: "t", baseType: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 3, scope: !3)
!8 = !DILocalVariable(name: "x", scope: !3, type: !6)
!9 = !DILabel(scope: !3, name: "l", file: !1, line: 2)
!10 = !{!"note"}
