package irgen

import (
	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/ir"
)

// The arguments of the attribute memory. All but the rest of the world is one of these.
const (
	readsArguments  = 1
	writesArguments = 2
	ownState        = 3 << 2
)

func (g *generator) declare(name string, signature *ir.Type, attrs ...ir.Attr) *ir.Func {
	if known := g.m.Lookup(name); known != nil {
		return known.Func()
	}
	f := g.m.NewFunc(name, signature)
	f.Attrs = g.m.AttrSet(attrs...)
	return f
}

func memory(effects uint64) ir.Attr { return ir.Attr{Name: "memory", Int: effects} }

func (g *generator) observe(values ...ir.Value) {
	g.b.Call(g.declare("observe", g.m.VariadicSignature(g.m.Void()), memory(ownState)), values...)
}

func (g *generator) below(n uint64) ir.Value {
	return g.b.Call(g.declare(interp.Below, g.m.Signature(g.i64, g.i64), memory(ownState)), g.int(g.i64, n))
}

// pass gives all the room of p to one of the functions that take a pointer and a size.
func (g *generator) pass(name string, p place) {
	nocapture, readonly := ir.Attr{Name: "captures"}, ir.Attr{Name: "readonly"}
	if g.m.Dialect.Version != 0 {
		nocapture.Name = "nocapture"
	}
	var effects, attrs []ir.Attr
	switch name {
	case interp.Read:
		effects, attrs = []ir.Attr{memory(ownState | readsArguments)}, []ir.Attr{readonly, nocapture}
	case interp.Write:
		effects, attrs = []ir.Attr{memory(ownState | readsArguments | writesArguments)}, []ir.Attr{nocapture}
	case interp.Chase:
		attrs = []ir.Attr{readonly, nocapture}
	case interp.Capture:
		// The call itself does not write, but a later one does.
		if g.captures = true; g.oneIn(2) {
			attrs = []ir.Attr{readonly}
		}
	}
	if g.oneIn(3) {
		effects = nil
	}
	callee := g.declare(name, g.m.Signature(g.m.Void(), g.ptr, g.i64), effects...)
	call := g.b.Call(callee, p.ptr, g.int(g.i64, p.room)).Instr()
	if name != interp.Capture && g.oneIn(2) {
		callee.ParamAttrs, attrs = []*ir.AttrSet{g.m.AttrSet(attrs...)}, nil
	}
	if name != interp.Chase && g.oneIn(2) {
		attrs = append(attrs, ir.Attr{Name: "align", Int: p.align})
	}
	call.SetArgAttrs(0, g.m.AttrSet(attrs...))
}

func (g *generator) clobber() { g.b.Call(g.declare(interp.Clobber, g.m.Signature(g.m.Void()))) }
