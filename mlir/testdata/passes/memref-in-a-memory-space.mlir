func.func @spaces() {
  %a = memref.alloca() : memref<2xi32, 5>
  %b = memref.alloca() : memref<2xi32, "fast">
  %c = memref.alloca() : memref<2xi32, #gpu.address_space<private>>
  %d = memref.alloca() : memref<2xi32, #gpu<address_space<private>>>
  %e = memref.alloca() : memref<2xi32, #spirv.storage_class<Function>>
  return
}
