#file = #llvm.di_file<"pair.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
#struct = #llvm.di_composite_type<tag = DW_TAG_structure_type, sizeInBits = 64>
#typedef = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "pair", baseType = #struct>
#p = #llvm.di_local_variable<scope = #f, name = "p", file = #file, line = 3, type = #typedef>
!pair = !llvm.struct<"pair", (i32, i32)>
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !pair : (i32) -> !llvm.ptr loc(#declared)
  llvm.intr.dbg.declare #p = %s : !llvm.ptr loc(#declared)
  %second = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %x, %second : i32, !llvm.ptr loc("pair.c":4:7)
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}
#declared = loc("pair.c":3:8)
