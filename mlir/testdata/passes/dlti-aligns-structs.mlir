// The inner struct lies at offset 8, so the byte at offset 1 is padding.
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<()> = dense<[64, 64]> : vector<2xi64>>} {
llvm.func @agg(%a: i8, %b: i8) -> i8 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %1 x !llvm.struct<(i8, struct<(i8)>)> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, struct<(i8)>)>
  %q = llvm.getelementptr %s[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %a, %p : i8, !llvm.ptr
  llvm.store %b, %q : i8, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}}
