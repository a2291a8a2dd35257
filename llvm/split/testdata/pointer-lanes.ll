; A byte of one pointer is changed, and the other keeps its provenance.
define <2 x ptr> @f(<2 x ptr> %both) {
  %a = alloca <2 x ptr>
  store <2 x ptr> %both, ptr %a
  %tag = getelementptr i8, ptr %a, i64 15
  store i8 0, ptr %tag
  %r = load <2 x ptr>, ptr %a
  ret <2 x ptr> %r
}
