func.func @f() -> vector<2xi32> {
  %table = arith.constant dense<[1, // 1) the "first
                                 2]> : vector<2xi32>
  %slot = memref.alloca() : memref<vector<2xi32>>
  memref.store %table, %slot[] : memref<vector<2xi32>>
  %value = memref.load %slot[] {nontemporal // the key ends here
                                = false} : memref<vector<2xi32>>
  "other.use"() {place = #other.link<file://a>} : () -> ()
  return %value : vector<2xi32>
}
