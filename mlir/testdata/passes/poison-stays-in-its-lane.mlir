// If %x is poison, lane 1 must not become so.
llvm.func @lane(%x: i32) -> vector<2xi32> {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %1 x vector<2xi32> : (i32) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %v = llvm.load %s : !llvm.ptr -> vector<2xi32>
  llvm.return %v : vector<2xi32>
}
llvm.func @scalar_slot(%x: i32) -> vector<2xi32> {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %1 x i64 : (i32) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %v = llvm.load %s : !llvm.ptr -> vector<2xi32>
  llvm.return %v : vector<2xi32>
}
