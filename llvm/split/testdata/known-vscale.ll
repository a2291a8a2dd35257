; With a known vscale a scalable vector is a fixed one.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define <4 x i32> @f(<vscale x 2 x i32> %v) vscale_range(2,2) {
  %a = alloca <4 x i32>
  store <vscale x 2 x i32> %v, ptr %a
  %r = load <4 x i32>, ptr %a
  ret <4 x i32> %r
}
