func.func @sum(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pair = memref.alloca() : memref<2xi32>
  memref.store %a, %pair[%c0] : memref<2xi32>
  memref.store %b, %pair[%c1] : memref<2xi32>
  %x = memref.load %pair[%c0] : memref<2xi32>
  %y = memref.load %pair[%c1] : memref<2xi32>
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
