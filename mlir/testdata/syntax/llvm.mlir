llvm.comdat @groups {
  llvm.comdat_selector @f any
}
llvm.mlir.global private unnamed_addr constant @text("a\22{\00") {addr_space = 0 : i32}
llvm.mlir.global external thread_local @count(-3 : i32) comdat(@groups::@f) : i32
llvm.mlir.global internal @self() : !llvm.ptr {
  %0 = llvm.mlir.addressof @self : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external @other : i32 {
  %0 = llvm.mlir.addressof @count : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
llvm.linker_options ["-lm"]
llvm.func @start() {
  llvm.return
}
llvm.func @resolve() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.func weak_odr hidden fastcc @f(%p: !llvm.ptr {llvm.noalias}, %far: !llvm.ptr<1>, %i: i32, %v: vector<4xf32>, %m: vector<4xi1>, ...)
    vscale_range(1, 4) comdat(@groups::@f) attributes {no_unwind} {
  %0 = llvm.getelementptr nusw|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<packed (i8, ptr<3>)>
  %1 = llvm.load volatile %p atomic syncscope("agent") acquire invariant {alignment = 8} : !llvm.ptr -> i64
  %2 = llvm.load %p dereferenceable<bytes = 4, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
  %3 = llvm.inttoptr %1 dereferenceable<bytes = 4> : i64 to !llvm.ptr
  %4 = llvm.cmpxchg weak %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  %5 = llvm.extractvalue %4[1] : !llvm.struct<(i32, i1)>
  %6 = llvm.atomicrmw _and %p, %i seq_cst : !llvm.ptr, i32
  %7 = llvm.call fastcc tail %far(%i) : !llvm.ptr<1>, (i32 {llvm.signext}) -> (i8 {llvm.zeroext})
  %8 = llvm.inline_asm has_side_effects tail_call_kind = <tail> asm_dialect = "intel" operand_attrs = [{}] "nop", "=r,r" %i : (i32) -> i32
  %9 = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %10 = llvm.intr.matrix.column.major.load %p, <stride = %i> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
  %11 = llvm.intr.matrix.transpose %v {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
  %12 = llvm.intr.expect.with.probability %i, %i, 7.500000e-01 : i32
  %13 = llvm.intr.stacksave : !llvm.ptr
  %14 = llvm.dso_local_equivalent @start : !llvm.ptr
  %15 = llvm.mlir.constant([1.0 : f32, 2.0 : f32]) : !llvm.struct<(f32, f32)>
  %16 = llvm.intr.get.active.lane.mask %i, %i : i32, i32 to vector<4xi1>
  llvm.intr.assume %5 ["align"(%p, %i : !llvm.ptr, i32)] : i1
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  llvm.unreachable
}
