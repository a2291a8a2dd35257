; What LLVM's parser repairs: missing declarations, suffixes and alignments, and debug
; information without a version.
define i32 @f(i8 %x, i32 %y, ptr %p) #0 {
  %slot = alloca i64
  %a = call i8 @llvm.smin(i8 %x, i8 1)
  %b = call i32 @llvm.smin(i32 %y, i32 1)
  %c = load i64, ptr %p
  store i64 %c, ptr %slot
  ret i32 %b
}

attributes #0 = { align=16 readnone }

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: ""), imports: !{i8 0})
