func.func private @use(memref<4xf32>)

func.func @passed() {
  %row = memref.alloca() : memref<4xf32>
  call @use(%row) : (memref<4xf32>) -> ()
  return
}

func.func @indexed(%i: index) -> i32 {
  %table = memref.alloca() : memref<8xi32>
  %x = memref.load %table[%i] : memref<8xi32>
  return %x : i32
}
