#file = #llvm.di_file<"a.c" in "/src">
#buffer = #llvm.di_local_variable<scope = #file, name = "buffer", file = #file, line = 12>
#wide = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "wide", sizeInBits = 128>
#pair = #llvm.di_local_variable<scope = #file, name = "pair", file = #file, line = 13, type = #wide>
#inner = loc("a.c":14:5)
llvm.func @"read all"(!llvm.ptr)
llvm.func @f(%n: i64, %out: !llvm.ptr, %c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %passed = llvm.alloca %one x !llvm.array<100 x i8> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #buffer = %passed : !llvm.ptr
  %p = llvm.getelementptr %passed[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @"read all"(%p) : (!llvm.ptr) -> () loc(callsite(#inner at "b.c":1:1))
  %stored = llvm.alloca %one x i32 : (i32) -> !llvm.ptr loc("name"("a.c":20:3))
  llvm.store %stored, %out : !llvm.ptr, !llvm.ptr
  %compared = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %same = llvm.icmp "eq" %compared, %out : !llvm.ptr
  %indexed = llvm.alloca %one x !llvm.array<4 x i64> : (i32) -> !llvm.ptr
  %q = llvm.getelementptr %indexed[0, %n] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x i64>
  %copied = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%copied, %out, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %fields = llvm.alloca %one x !llvm.struct<(i64, i64)> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #pair = %fields : !llvm.ptr
  %second = llvm.getelementptr %fields[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store volatile %n, %second : i64, !llvm.ptr
  %dynamic = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @"read all"(%dynamic) : (!llvm.ptr) -> ()
  %mixed = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %n, %mixed : i64, !llvm.ptr
  %halved = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  %high = llvm.getelementptr %halved[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c, %high : i1, !llvm.ptr
  %long = llvm.alloca %one x !llvm.array<17 x i64> : (i32) -> !llvm.ptr
  llvm.store %n, %long : i64, !llvm.ptr
  %unknown = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "other.use"(%unknown) : (!llvm.ptr) -> ()
  %merged = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.br ^next(%merged : !llvm.ptr)
^next(%x: !llvm.ptr):
  %late = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  llvm.return
}
func.func @g(%i: index, %x: f64) {
  %strided = memref.alloca() : memref<2xf64, strided<[2]>>
  %m = memref.alloca() : memref<2x3xf64>
  memref.store %x, %m[%i, %i] : memref<2x3xf64>
  return
}
