; An index into a vector picks a lane.
define float @f(<4 x float> %v, i64 %i, i64 %j) {
  %a = alloca <4 x float>
  store <4 x float> %v, ptr %a
  %p = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.0, ptr %p
  %q = getelementptr inbounds float, ptr %a, i64 %j
  %r = load float, ptr %q
  ret float %r
}
