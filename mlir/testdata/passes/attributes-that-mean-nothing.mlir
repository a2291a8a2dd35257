// A program may give an operation any attribute. These are not its indices.
llvm.func @gep(%x: i8, %y: i8) -> i8 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %1 x !llvm.array<2 x i8> : (i32) -> !llvm.ptr
  llvm.store %x, %s : i8, !llvm.ptr
  %p = llvm.getelementptr %s[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = "llvm.getelementptr"(%s) <{elem_type = i8, rawConstantIndices = array<i32: 1>}> {indices = [0]} : (!llvm.ptr) -> !llvm.ptr
  llvm.store %y, %q : i8, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.return %v : i8
}
func.func @affine(%x: i32) -> i32 {
  %s = memref.alloca() : memref<4xi32>
  "affine.store"(%x, %s) <{map = affine_map<() -> (2)>}> {subscripts = [1]} : (i32, memref<4xi32>) -> ()
  %v = affine.load %s[2] : memref<4xi32>
  return %v : i32
}
