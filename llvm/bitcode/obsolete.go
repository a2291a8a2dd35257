package bitcode

import (
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// LLVM replaces an obsolete intrinsic with a current one, whose declaration it appends to the module.
// Its parser of text finishes with one old declaration before it turns to the next. Its reader of
// bitcode first goes through the declarations, and leaves until it meets a call those whose calls
// need rewriting, so their successors come last. But that first round also repairs wrong suffixes,
// by appending the right declaration and dropping the wrong one. A stand-in with a wrong suffix,
// next to the old declaration, therefore has the successor declared when the parser would have.

// standIn returns the name and signature of the stand-in for f, or a nil signature if it has none.
func standIn(m *ir.Module, f *ir.Func) (string, *ir.Type) {
	if (f.Intrinsic() == ir.LifetimeStart || f.Intrinsic() == ir.LifetimeEnd) && f.NumArgs() == 2 {
		return f.Name() + ".unsized", m.Signature(m.Void(), f.ValueType.Params()[1])
	}
	if old, ok := strings.CutPrefix(f.Name(), "llvm.nvvm."); ok {
		if name, signature := nvvmSuccessor(m, old); signature != nil {
			return "llvm." + name + ".for." + old, signature
		}
	}
	return "", nil
}

// nvvmSuccessor returns the overloaded intrinsic that LLVM 22 rewrites the calls of an old one to use.
// Successors that are not overloaded, such as the barriers, have no suffix to get wrong.
func nvvmSuccessor(m *ir.Module, old string) (string, *ir.Type) {
	uniform := func(t *ir.Type, params int) *ir.Type { return m.Signature(t, slices.Repeat([]*ir.Type{t}, params)...) }
	i64, f32, f64 := m.Int(64), m.Primitive(ir.FloatType), m.Primitive(ir.DoubleType)
	switch old {
	case "clz.ll":
		return "ctlz", m.Signature(i64, i64, m.Int(1))
	case "popc.ll":
		return "ctpop", uniform(i64, 1)
	case "rotate.b32":
		return "fshl", uniform(m.Int(32), 3)
	case "rotate.b64", "swap.lo.hi.b64":
		return "fshl", uniform(i64, 3)
	case "rotate.right.b64":
		return "fshr", uniform(i64, 3)
	case "h2f":
		return "convert.from.fp16", m.Signature(f32, m.Int(16))
	case "tanh.approx.f32":
		return "tanh", uniform(f32, 1)
	case "fabs.f", "fabs.ftz.f", "ex2.approx.f", "ex2.approx.ftz.f":
		return "nvvm." + strings.TrimSuffix(old, ".f"), uniform(f32, 1)
	case "fabs.d", "ex2.approx.d":
		return "nvvm." + strings.TrimSuffix(old, ".d"), uniform(f64, 1)
	case "ex2.approx.f16x2":
		return "nvvm.ex2.approx", uniform(m.Vector(2, m.Primitive(ir.HalfType)), 1)
	case "abs.bf16":
		return "nvvm.fabs", uniform(m.Primitive(ir.BFloatType), 1)
	case "abs.bf16x2":
		return "nvvm.fabs", uniform(m.Vector(2, m.Primitive(ir.BFloatType)), 1)
	}
	return "", nil
}
