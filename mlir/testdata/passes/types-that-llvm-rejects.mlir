// Neither a branch nor a load of the llvm dialect takes an index or a vector of two dimensions.
func.func @llvmbr(%c: i1, %a: index, %b: index) -> index {
  %s = memref.alloca() : memref<index>
  memref.store %a, %s[] : memref<index>
  llvm.cond_br %c, ^a, ^b
^a:
  memref.store %b, %s[] : memref<index>
  llvm.br ^b
^b:
  %v = memref.load %s[] : memref<index>
  return %v : index
}
llvm.func @copy(%p: !llvm.ptr) {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %8 = llvm.mlir.constant(8 : i32) : i32
  %s = llvm.alloca %1 x index : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%s, %p, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %t = llvm.alloca %1 x vector<2x4xi8> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %p, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}
