// The struct can be split only once the slot that holds its address is promoted.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  %this = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %s, %this : !llvm.ptr, !llvm.ptr
  %p = llvm.load %this : !llvm.ptr -> !llvm.ptr
  %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  llvm.store %x, %field : i32, !llvm.ptr
  %r = llvm.load %field : !llvm.ptr -> i32
  llvm.return %r : i32
}
