; Lanes and halves of a vector are inserted and extracted.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define <2 x float> @f(<2 x float> %low, float %z, ptr %out) {
  %v = alloca <4 x float>
  call void @llvm.memset.p0.i64(ptr %v, i8 0, i64 16, i1 false)
  store <2 x float> %low, ptr %v
  %v8 = getelementptr inbounds i8, ptr %v, i64 8
  store float %z, ptr %v8
  %all = load <4 x float>, ptr %v
  store <4 x float> %all, ptr %out
  %high = load <2 x float>, ptr %v8
  ret <2 x float> %high
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
