#map = affine_map<(d0)[s0] -> (d0 + s0, 4)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 <= 9)>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}
memref.global @blank : memref<2xi32> = uninitialized
func.func private @declared(i32 {other.note}) -> (i32 {other.note}, f32)
func.func @arith(%i: i32, %f: f32, %n: index, %v: vector<4xf32>) {
  %t = arith.constant true
  %e = arith.constant -1.5e-3 : f32
  %d = arith.constant dense_resource<blob> : tensor<2xi8>
  %0 = arith.addi %i, %i overflow<nsw, nuw> : i32
  %1 = arith.divsi %i, %i exact : i32
  %2 = arith.mulf %f, %e fastmath<nnan,ninf> : f32
  %3:2 = arith.addui_extended %i, %i : i32, i1
  %low, %high = arith.mulsi_extended %3#0, %i : i32
  %4 = arith.truncf %f toward_zero : f32 to bf16
  %5 = arith.cmpf olt, %v, %v : vector<4xf32>
  %6 = arith.select %5, %v, %v : vector<4xi1>, vector<4xf32>
  %7 = arith.select %t, %i, %high : i32
  %8 = math.clampf %f to [%f, %e] : f32
  %9 = math.fpowi %f, %i : f32, i32
  %sin, %cos = math.sincos %f : f32
  %10 = math.isnan %f : f32
  %11 = index.constant 4
  %12 = index.cmp ult(%11, %n)
  %13 = index.bool.constant false
  %14 = index.casts %n : index to i32
  %15 = index.sizeof
  %16 = ub.poison <#ub.poison> : i32
  %17:2 = builtin.unrealized_conversion_cast %i, %f : i32, f32 to i64, i8
  %18 = builtin.unrealized_conversion_cast to i1
  %callee = constant @declared : (i32) -> (i32, f32)
  %19:2 = call_indirect %callee(%i) : (i32) -> (i32, f32)
  cf.assert %t, "not } true"
  cf.cond_br %t weights([3, 1]), ^switch, ^never
^switch:
  cf.switch %i : i32, [
    default: ^end(%i : i32),
    -4: ^never
  ]
^never:
  ub.unreachable
^end(%x: i32 loc("a.c":1:2)):
  return
}
func.func @memref(%m: memref<?x4xf32>, %b: memref<64xi8>, %tag: memref<1xi32>, %far: memref<4xf32, 1>, %n: index, %f: f32) {
  %0 = memref.alloc(%n) {alignment = 16} : memref<?x4xf32>
  %1 = memref.subview %m[%n, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  %2 = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %4 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?x4xf32> to memref<?xf32>
  %5 = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %6 = memref.view %b[%n][] : memref<64xi8> to memref<4xf32>
  %7 = memref.realloc %2(%n) : memref<?xf32> to memref<?xf32>
  %8 = memref.dim %m, %n : memref<?x4xf32>
  %9 = memref.rank %m : memref<?x4xf32>
  %10 = memref.assume_alignment %m, 16 : memref<?x4xf32>
  %11 = memref.get_global @table : memref<2xi32>
  %12 = memref.reshape %m(%11) : (memref<?x4xf32>, memref<2xi32>) -> memref<?x?xf32>
  %13:4 = memref.extract_strided_metadata %2 : memref<?xf32> -> memref<f32>, index, index, index
  %14:2 = memref.distinct_objects %m, %b : memref<?x4xf32>, memref<64xi8>
  %15 = memref.atomic_rmw addf %f, %2[%n] : (f32, memref<?xf32>) -> f32
  %16 = memref.generic_atomic_rmw %2[%n] : memref<?xf32> {
  ^old(%x: f32):
    memref.atomic_yield %x : f32
  }
  memref.prefetch %2[%n], read, locality<3>, data : memref<?xf32>
  memref.dma_start %2[%n], %far[%n], %n, %tag[%n], %n, %n : memref<?xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%n], %n : memref<1xi32>
  affine.dma_start %2[%n], %far[0], %tag[0], %n : memref<?xf32>, memref<4xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  memref.copy %m, %0 : memref<?x4xf32> to memref<?x4xf32>
  memref.dealloc %0 : memref<?x4xf32>
  return
}
func.func @loops(%m: memref<8xf32>, %t: tensor<8xf32>, %n: index, %k: i32, %f: f32) {
  affine.for %i loc("i") = max #map(%n)[%n] to min affine_map<()[s0] -> (s0, 8)>()[%n] step 2 {
    %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%i)
    %1 = affine.min #map(%i)[%n]
    %2 = affine.if #set(%i)[%n] -> f32 {
      %v = affine.vector_load %m[%i + symbol(%n)] : memref<8xf32>, vector<2xf32>
      affine.vector_store %v, %m[%i] : memref<8xf32>, vector<2xf32>
      affine.yield %f : f32
    } else {
      affine.prefetch %m[%i], write, locality<0>, data : memref<8xf32>
      affine.yield %f : f32
    }
  } {other.note}
  %0 = affine.parallel (%i, %j) = (0, max(%n, 1)) to (8, symbol(%n)) step (2, 1) reduce ("addf") -> f32 {
    affine.yield %f : f32
  }
  %1:2 = affine.delinearize_index %n into (4, %n) : index, index
  %2 = affine.linearize_index disjoint [%1#0, %1#1] by (4, %n) : index
  scf.for unsigned %i = %k to %k step %k : i32 {
  }
  %3 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^both(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  %4 = scf.forall (%i, %j) in (%n, 4) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {
  }
  %5 = scf.execute_region -> f32 no_inline {
    scf.yield %f : f32
  }
  return
}
{-#
  dialect_resources: {
    builtin: { blob: "0x010000000102" }
  }
#-}
