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

// Arguments of the attribute captures.
const (
	capturesAddress  = 0x33
	capturesInResult = 0x0f
)

func (g *generator) declare(name string, signature *ir.Type, attrs ...ir.Attr) *ir.Func {
	if known := g.m.Lookup(name); known != nil {
		return known.Func()
	}
	f := g.m.NewFunc(name, signature)
	f.Attrs = g.m.AttrSet(attrs...)
	return f
}

var readonly = ir.Attr{Name: "readonly"}

func (g *generator) nocapture() ir.Attr {
	if g.m.Dialect.Version != 0 {
		return ir.Attr{Name: "nocapture"}
	}
	return ir.Attr{Name: "captures"}
}

// capturing returns the attributes of a pointer that is not accessed, and of which parts are kept.
func (g *generator) capturing(parts uint64) *ir.AttrSet {
	if g.m.Dialect.Version != 0 {
		return g.m.AttrSet(readonly)
	}
	return g.m.AttrSet(readonly, ir.Attr{Name: "captures", Int: parts})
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
	nocapture := g.nocapture()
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

// mix makes a call that writes one place and then reads another, as one with sret may.
func (g *generator) mix(to, from place) {
	m := g.m
	callee := g.declare(interp.Mix, m.Signature(m.Void(), g.ptr, g.i64, g.ptr, g.i64), memory(ownState|readsArguments|writesArguments))
	callee.ParamAttrs = []*ir.AttrSet{m.AttrSet(g.nocapture()), nil, m.AttrSet(readonly, g.nocapture())}
	g.b.Call(callee, to.ptr, g.int(g.i64, to.room), from.ptr, g.int(g.i64, from.room))
}

// same returns ptr by way of a call.
func (g *generator) same(ptr ir.Value) ir.Value {
	callee := g.declare(interp.Same, g.m.Signature(g.ptr, g.ptr), memory(ownState))
	callee.ParamAttrs = []*ir.AttrSet{g.capturing(capturesInResult)}
	return g.b.Call(callee, ptr)
}

// compareAddresses shows whether two live places that have room are the same.
func (g *generator) compareAddresses(p, q place) {
	if p.room == 0 || q.room == 0 {
		return // the end of one object may be the start of another
	}
	if g.oneIn(2) {
		g.observe(g.b.Compare(pick(g, ir.IntEQ, ir.IntNE), p.ptr, pick(g, q.ptr, q.ptr, g.m.Zero(g.ptr))))
		return
	}
	callee := g.declare(interp.Equal, g.m.Signature(g.m.Int(1), g.ptr, g.ptr), memory(ownState))
	callee.ParamAttrs = []*ir.AttrSet{g.capturing(capturesAddress), g.capturing(capturesAddress)}
	g.observe(g.b.Call(callee, p.ptr, q.ptr))
}

func (g *generator) clobber() { g.b.Call(g.declare(interp.Clobber, g.m.Signature(g.m.Void()))) }
