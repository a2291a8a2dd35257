// Neither terminator could take the slot's value to a new result. One that is never reached need not.
llvm.func @f(%x: i32, %c: i1) {
  %unknown = memref.alloca() : memref<i32>
  %returns = memref.alloca() : memref<i32>
  %promoted = memref.alloca() : memref<i32>
  scf.execute_region {
    memref.store %x, %unknown[] : memref<i32>
    "other.yield"() : () -> ()
  }
  scf.execute_region {
    memref.store %x, %returns[] : memref<i32>
    llvm.return
  }
  scf.execute_region {
    memref.store %x, %promoted[] : memref<i32>
    cf.cond_br %c, ^never, ^done
  ^never:
    llvm.unreachable
  ^done:
    scf.yield
  }
  %0 = memref.load %unknown[] : memref<i32>
  %1 = memref.load %returns[] : memref<i32>
  %2 = memref.load %promoted[] : memref<i32>
  "other.use"(%0, %1, %2) : (i32, i32, i32) -> ()
  llvm.return
}
