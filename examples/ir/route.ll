; ModuleID = 'route.c'
source_filename = "route.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { float, float }
%struct.leg = type { %struct.point, %struct.point, i32, i32 }

; Function Attrs: nounwind uwtable
define dso_local float @length(<2 x float> %a.coerce, <2 x float> %b.coerce, i32 noundef %stops) #0 !dbg !13 {
entry:
  %a = alloca %struct.point, align 4
  %b = alloca %struct.point, align 4
  %stops.addr = alloca i32, align 4
  %leg = alloca %struct.leg, align 4
  %label = alloca [32 x i8], align 16
  %dx = alloca float, align 4
  %dy = alloca float, align 4
  store <2 x float> %a.coerce, ptr %a, align 4
  store <2 x float> %b.coerce, ptr %b, align 4
    #dbg_declare(ptr %a, !23, !DIExpression(), !41)
    #dbg_declare(ptr %b, !24, !DIExpression(), !42)
  store i32 %stops, ptr %stops.addr, align 4, !tbaa !9
    #dbg_declare(ptr %stops.addr, !25, !DIExpression(), !43)
  call void @llvm.lifetime.start.p0(ptr %leg) #5, !dbg !44
    #dbg_declare(ptr %leg, !26, !DIExpression(), !45)
  %from = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 0, !dbg !46
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %from, ptr align 4 %a, i64 8, i1 false), !dbg !47, !tbaa.struct !48
  %to = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 1, !dbg !46
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %b, i64 8, i1 false), !dbg !51, !tbaa.struct !48
  %stops1 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 2, !dbg !46
  %0 = load i32, ptr %stops.addr, align 4, !dbg !52, !tbaa !9
  store i32 %0, ptr %stops1, align 4, !dbg !53, !tbaa !54
  %cancelled = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 3, !dbg !46
  store volatile i32 0, ptr %cancelled, align 4, !dbg !53, !tbaa !57
  call void @llvm.lifetime.start.p0(ptr %label) #5, !dbg !58
    #dbg_declare(ptr %label, !34, !DIExpression(), !59)
  call void @llvm.lifetime.start.p0(ptr %dx) #5, !dbg !60
    #dbg_declare(ptr %dx, !39, !DIExpression(), !61)
  %to2 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 1, !dbg !62
  %x = getelementptr inbounds nuw %struct.point, ptr %to2, i32 0, i32 0, !dbg !63
  %1 = load float, ptr %x, align 4, !dbg !63, !tbaa !64
  %from3 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 0, !dbg !65
  %x4 = getelementptr inbounds nuw %struct.point, ptr %from3, i32 0, i32 0, !dbg !66
  %2 = load float, ptr %x4, align 4, !dbg !66, !tbaa !67
  %sub = fsub float %1, %2, !dbg !68
  store float %sub, ptr %dx, align 4, !dbg !69, !tbaa !49
  call void @llvm.lifetime.start.p0(ptr %dy) #5, !dbg !60
    #dbg_declare(ptr %dy, !40, !DIExpression(), !70)
  %to5 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 1, !dbg !71
  %y = getelementptr inbounds nuw %struct.point, ptr %to5, i32 0, i32 1, !dbg !72
  %3 = load float, ptr %y, align 4, !dbg !72, !tbaa !73
  %from6 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 0, !dbg !74
  %y7 = getelementptr inbounds nuw %struct.point, ptr %from6, i32 0, i32 1, !dbg !75
  %4 = load float, ptr %y7, align 4, !dbg !75, !tbaa !76
  %sub8 = fsub float %3, %4, !dbg !77
  store float %sub8, ptr %dy, align 4, !dbg !78, !tbaa !49
  %arraydecay = getelementptr inbounds [32 x i8], ptr %label, i64 0, i64 0, !dbg !79
  %5 = load float, ptr %dx, align 4, !dbg !80, !tbaa !49
  %6 = load float, ptr %dx, align 4, !dbg !81, !tbaa !49
  %7 = load float, ptr %dy, align 4, !dbg !82, !tbaa !49
  %8 = load float, ptr %dy, align 4, !dbg !83, !tbaa !49
  %mul9 = fmul float %7, %8, !dbg !84
  %9 = call float @llvm.fmuladd.f32(float %5, float %6, float %mul9), !dbg !85
  call void @describe(ptr noundef %arraydecay, float noundef %9), !dbg !86
  %cancelled10 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 3, !dbg !87
  %10 = load volatile i32, ptr %cancelled10, align 4, !dbg !87, !tbaa !57
  %tobool = icmp ne i32 %10, 0, !dbg !88
  br i1 %tobool, label %cond.true, label %cond.false, !dbg !89

cond.true:                                        ; preds = %entry
  br label %cond.end, !dbg !90

cond.false:                                       ; preds = %entry
  %11 = load float, ptr %dx, align 4, !dbg !91, !tbaa !49
  %12 = load float, ptr %dx, align 4, !dbg !92, !tbaa !49
  %13 = load float, ptr %dy, align 4, !dbg !93, !tbaa !49
  %14 = load float, ptr %dy, align 4, !dbg !94, !tbaa !49
  %mul11 = fmul float %13, %14, !dbg !95
  %15 = call float @llvm.fmuladd.f32(float %11, float %12, float %mul11), !dbg !96
  %stops12 = getelementptr inbounds nuw %struct.leg, ptr %leg, i32 0, i32 2, !dbg !97
  %16 = load i32, ptr %stops12, align 4, !dbg !97, !tbaa !54
  %conv = sitofp i32 %16 to float, !dbg !98
  %add = fadd float %15, %conv, !dbg !99
  br label %cond.end, !dbg !90

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi float [ 0.000000e+00, %cond.true ], [ %add, %cond.false ], !dbg !100
  call void @llvm.lifetime.end.p0(ptr %dy) #5, !dbg !101
  call void @llvm.lifetime.end.p0(ptr %dx) #5, !dbg !101
  call void @llvm.lifetime.end.p0(ptr %label) #5, !dbg !101
  call void @llvm.lifetime.end.p0(ptr %leg) #5, !dbg !101
  ret float %cond, !dbg !102
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

declare !dbg !103 void @describe(ptr noundef, float noundef) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="64" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "route.c", directory: ".", checksumkind: CSK_MD5, checksum: "4b80f9fb24f94bc312b93311207e62c5")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "length", scope: !1, file: !1, line: 7, type: !14, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !22, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{!16, !17, !17, !21}
!16 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !1, line: 3, size: 64, elements: !18)
!18 = !{!19, !20}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !17, file: !1, line: 3, baseType: !16, size: 32)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !17, file: !1, line: 3, baseType: !16, size: 32, offset: 32)
!21 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!22 = !{!23, !24, !25, !26, !34, !39, !40}
!23 = !DILocalVariable(name: "a", arg: 1, scope: !13, file: !1, line: 7, type: !17)
!24 = !DILocalVariable(name: "b", arg: 2, scope: !13, file: !1, line: 7, type: !17)
!25 = !DILocalVariable(name: "stops", arg: 3, scope: !13, file: !1, line: 7, type: !21)
!26 = !DILocalVariable(name: "leg", scope: !13, file: !1, line: 8, type: !27)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "leg", file: !1, line: 4, size: 192, elements: !28)
!28 = !{!29, !30, !31, !32}
!29 = !DIDerivedType(tag: DW_TAG_member, name: "from", scope: !27, file: !1, line: 4, baseType: !17, size: 64)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "to", scope: !27, file: !1, line: 4, baseType: !17, size: 64, offset: 64)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "stops", scope: !27, file: !1, line: 4, baseType: !21, size: 32, offset: 128)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "cancelled", scope: !27, file: !1, line: 4, baseType: !33, size: 32, offset: 160)
!33 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !21)
!34 = !DILocalVariable(name: "label", scope: !13, file: !1, line: 9, type: !35)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !36, size: 256, elements: !37)
!36 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!37 = !{!38}
!38 = !DISubrange(count: 32)
!39 = !DILocalVariable(name: "dx", scope: !13, file: !1, line: 10, type: !16)
!40 = !DILocalVariable(name: "dy", scope: !13, file: !1, line: 10, type: !16)
!41 = !DILocation(line: 7, column: 27, scope: !13)
!42 = !DILocation(line: 7, column: 43, scope: !13)
!43 = !DILocation(line: 7, column: 50, scope: !13)
!44 = !DILocation(line: 8, column: 3, scope: !13)
!45 = !DILocation(line: 8, column: 14, scope: !13)
!46 = !DILocation(line: 8, column: 20, scope: !13)
!47 = !DILocation(line: 8, column: 21, scope: !13, atomGroup: 1, atomRank: 1)
!48 = !{i64 0, i64 4, !49, i64 4, i64 4, !49}
!49 = !{!50, !50, i64 0}
!50 = !{!"float", !11, i64 0}
!51 = !DILocation(line: 8, column: 24, scope: !13, atomGroup: 1, atomRank: 1)
!52 = !DILocation(line: 8, column: 27, scope: !13, atomGroup: 1, atomRank: 2)
!53 = !DILocation(line: 8, column: 20, scope: !13, atomGroup: 1, atomRank: 1)
!54 = !{!55, !10, i64 16}
!55 = !{!"leg", !56, i64 0, !56, i64 8, !10, i64 16, !10, i64 20}
!56 = !{!"point", !50, i64 0, !50, i64 4}
!57 = !{!55, !10, i64 20}
!58 = !DILocation(line: 9, column: 3, scope: !13)
!59 = !DILocation(line: 9, column: 8, scope: !13)
!60 = !DILocation(line: 10, column: 3, scope: !13)
!61 = !DILocation(line: 10, column: 9, scope: !13)
!62 = !DILocation(line: 10, column: 18, scope: !13)
!63 = !DILocation(line: 10, column: 21, scope: !13)
!64 = !{!55, !50, i64 8}
!65 = !DILocation(line: 10, column: 29, scope: !13)
!66 = !DILocation(line: 10, column: 34, scope: !13)
!67 = !{!55, !50, i64 0}
!68 = !DILocation(line: 10, column: 23, scope: !13, atomGroup: 2, atomRank: 2)
!69 = !DILocation(line: 10, column: 9, scope: !13, atomGroup: 2, atomRank: 1)
!70 = !DILocation(line: 10, column: 37, scope: !13)
!71 = !DILocation(line: 10, column: 46, scope: !13)
!72 = !DILocation(line: 10, column: 49, scope: !13)
!73 = !{!55, !50, i64 12}
!74 = !DILocation(line: 10, column: 57, scope: !13)
!75 = !DILocation(line: 10, column: 62, scope: !13)
!76 = !{!55, !50, i64 4}
!77 = !DILocation(line: 10, column: 51, scope: !13, atomGroup: 3, atomRank: 2)
!78 = !DILocation(line: 10, column: 37, scope: !13, atomGroup: 3, atomRank: 1)
!79 = !DILocation(line: 11, column: 12, scope: !13)
!80 = !DILocation(line: 11, column: 19, scope: !13)
!81 = !DILocation(line: 11, column: 24, scope: !13)
!82 = !DILocation(line: 11, column: 29, scope: !13)
!83 = !DILocation(line: 11, column: 34, scope: !13)
!84 = !DILocation(line: 11, column: 32, scope: !13)
!85 = !DILocation(line: 11, column: 27, scope: !13)
!86 = !DILocation(line: 11, column: 3, scope: !13)
!87 = !DILocation(line: 12, column: 14, scope: !13)
!88 = !DILocation(line: 12, column: 10, scope: !13, atomGroup: 5, atomRank: 2)
!89 = !DILocation(line: 12, column: 10, scope: !13, atomGroup: 5, atomRank: 1)
!90 = !DILocation(line: 12, column: 10, scope: !13)
!91 = !DILocation(line: 12, column: 30, scope: !13)
!92 = !DILocation(line: 12, column: 35, scope: !13)
!93 = !DILocation(line: 12, column: 40, scope: !13)
!94 = !DILocation(line: 12, column: 45, scope: !13)
!95 = !DILocation(line: 12, column: 43, scope: !13)
!96 = !DILocation(line: 12, column: 38, scope: !13)
!97 = !DILocation(line: 12, column: 54, scope: !13)
!98 = !DILocation(line: 12, column: 50, scope: !13)
!99 = !DILocation(line: 12, column: 48, scope: !13)
!100 = !DILocation(line: 12, column: 10, scope: !13, atomGroup: 6, atomRank: 2)
!101 = !DILocation(line: 13, column: 1, scope: !13)
!102 = !DILocation(line: 12, column: 3, scope: !13, atomGroup: 6, atomRank: 1)
!103 = !DISubprogram(name: "describe", scope: !1, file: !1, line: 5, type: !104, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!104 = !DISubroutineType(types: !105)
!105 = !{null, !106, !16}
!106 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64)
