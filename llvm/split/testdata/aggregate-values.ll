; Aggregate loads and stores are expanded, but not a huge one.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i64 @f({ i8, i64 } %pair) {
  %a = alloca { i8, i64 }
  store { i8, i64 } %pair, ptr %a
  %a8 = getelementptr inbounds i8, ptr %a, i64 8
  %r = load i64, ptr %a8
  ret i64 %r
}

define i8 @huge([1000000 x i8] %bytes) {
  %a = alloca [1000000 x i8]
  store [1000000 x i8] %bytes, ptr %a
  %a9 = getelementptr inbounds i8, ptr %a, i64 9
  %r = load i8, ptr %a9
  ret i8 %r
}
