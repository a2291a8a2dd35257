@a = global [2 x i8] c"ab"
@wide = global i128 zext (i64 ptrtoint (ptr @a to i64) to i128)
@choice = global i8 select (i1 icmp ult (ptr @a, ptr @wide), i8 1, i8 2)
@slot = global ptr getelementptr inbounds ([2 x i8], ptr @a, i32 0, inrange i32 1)

define void @f(ptr nocapture %p, x86_mmx %m) !dbg !3 {
  %v = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %v)
  call void @llvm.dbg.declare(metadata ptr %v, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}

declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) argmemonly
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, isDefinition: true, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
