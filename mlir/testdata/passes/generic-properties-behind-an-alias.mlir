#properties = {volatile_}
llvm.func @f(%n: i32) -> i32 {
  %s = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %v = "llvm.load"(%s) <#properties> : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
