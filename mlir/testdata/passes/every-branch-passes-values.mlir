llvm.func @may_throw(i32)
llvm.func @personality(...) -> i32
llvm.func @f(%x: i32, %y: i32, %target: !llvm.ptr) -> i32 attributes {personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.invoke @may_throw(%x) to ^again unwind ^pad : (i32) -> ()
^again:
  llvm.store %y, %s : i32, !llvm.ptr
  llvm.invoke @may_throw(%y) to ^switch unwind ^pad : (i32) -> ()
^switch:
  llvm.switch %x : i32, ^end(%x : i32) [1: ^jump, 2: ^end(%y : i32)]
^jump:
  llvm.store %one, %s : i32, !llvm.ptr
  llvm.indirectbr %target : !llvm.ptr, [^switch, ^end(%one : i32)]
^pad:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^end(%x : i32)
^end(%k: i32):
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}
