func.func private @more(i32) -> i1
func.func @f(%x: i32, %k: index) -> i32 {
  %s = memref.alloca() : memref<i32>
  memref.store %x, %s[] : memref<i32>
  scf.while : () -> () {
    %v = memref.load %s[] : memref<i32>
    %c = func.call @more(%v) : (i32) -> i1
    scf.condition(%c)
  } do {
    scf.index_switch %k
    case 1 {
      memref.alloca_scope {
        %v = memref.load %s[] : memref<i32>
        %w = arith.addi %v, %v : i32
        memref.store %w, %s[] : memref<i32>
      }
      scf.yield
    }
    default {
      scf.yield
    }
    scf.yield
  }
  %r = memref.load %s[] : memref<i32>
  return %r : i32
}
