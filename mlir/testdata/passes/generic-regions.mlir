"func.func"() <{function_type = (i32, i1) -> i32, sym_name = "f"}> ({
^bb0(%x: i32, %c: i1):
  %m = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xi32>
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    "scf.if"(%c) ({
      "affine.store"(%x, %m, %c0) <{map = affine_map<()[s0] -> (s0 + 1)>}> : (i32, memref<2xi32>, index) -> ()
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    "affine.yield"() : () -> ()
  }) : () -> ()
  %r = "affine.load"(%m) <{map = affine_map<() -> (1)>}> : (memref<2xi32>) -> i32
  "func.return"(%r) : (i32) -> ()
}) : () -> ()
