package irgen

import (
	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// A place is a pointer, with what is true of it on every run.
type place struct {
	ptr      ir.Value
	typ      *ir.Type // what is declared there; its store size is within room
	room     uint64   // the bytes that may be accessed from ptr on
	align    uint64
	roots    uint64 // the objects that it may point into
	depth    int    // it is valid within this many enclosing lifetimes
	constant bool
}

// The sets of roots that are not locals.
const (
	externalRoot = 1
	anyRoot      = ^uint64(0)
)

func (p place) isLocal() bool { return p.roots > externalRoot }

// A spot is a place at a fixed offset from another, whose address has not been computed.
type spot struct {
	place
	from   *ir.Type // the type that path indexes, or nil if offset is all there is
	path   []uint64
	offset uint64
}

func (g *generator) external(ptr ir.Value) place {
	return place{ptr: ptr, typ: pick(g, g.palette...), room: interp.ArgumentSize, align: interp.ArgumentAlign, roots: externalRoot}
}

// local returns a place that may be in a local, by preference a recent one.
func (g *generator) local() place {
	for {
		if p := g.places[max(g.IntN(len(g.places)), g.IntN(len(g.places)))]; p.isLocal() {
			return p
		}
	}
}

func (g *generator) newLocal(t *ir.Type) place { return g.adopt(g.b.EntryAlloca(t).Instr()) }

// adopt varies a new alloca, and describes it.
func (g *generator) adopt(alloca ir.Instr) place {
	t := alloca.ElemType()
	if t.Kind() == ir.ArrayType && g.sometimes(OddAllocas, 2) {
		alloca.SetElemType(t.Elem())
		alloca.SetOperand(0, g.int(pick(g, g.i32, g.i64), t.Len()))
	} else if g.sometimes(Punning, 6) {
		alloca.SetElemType(g.m.Array(t.Size(), g.i8))
	}
	alloca.SetAlign(pick(g, t.Align(), t.Align(), t.Align(), t.Align(), t.PreferredAlign(), 1, 16))
	g.objects++
	p := place{ptr: alloca.Value, typ: t, room: t.Size(), align: alloca.Align(), roots: 2 << (g.objects % 63)}
	g.declareVariable(p)
	return p
}

func (g *generator) lateLocal() {
	p := g.adopt(g.b.Alloca(g.objectType()).Instr())
	if g.oneIn(2) {
		g.initialise(p)
	}
	g.use(p)
	if g.nesting > 0 {
		g.inspect(p)
		g.spoil(p)
	}
}

// use makes p available, and accesses it a few times.
func (g *generator) use(p place) {
	g.places = append(g.places, p)
	for range 1 + g.IntN(2) {
		g.access(p)
	}
}

func (s spot) advanced(by uint64, t *ir.Type) spot {
	s.offset, s.room, s.align, s.typ = s.offset+by, s.room-by, layout.AlignAt(s.align, by), t
	return s
}

// descend follows the declared type of p inwards, until stop says so or it has no members.
func (g *generator) descend(p place, stop func(*ir.Type) bool) spot {
	s := spot{place: p, from: p.typ}
	for t := s.typ; !stop(t); t = s.typ {
		if t.IsVector() && t.Elem().Bits() == 8*t.Elem().Size() && g.oneIn(3) {
			s.from = nil
		} else if !t.IsAggregate() || t.Len() == 0 {
			break
		}
		n := g.Uint64N(t.Len())
		s = s.advanced(t.Offset(n), t.Member(n))
		s.path = append(s.path, n)
	}
	return s
}

// member returns p itself, or a member at some depth.
func (g *generator) member(p place) spot {
	return g.descend(p, func(*ir.Type) bool { return g.oneIn(3) })
}

// punned returns room for a t anywhere in p, which is large enough.
func (g *generator) punned(p place, t *ir.Type) spot {
	offset := g.Uint64N(min(p.room-t.StoreSize(), max(p.typ.Size(), 16)) + 1)
	if !g.oneIn(4) {
		offset &^= min(t.Align(), pick[uint64](g, 2, 4, 4, 8)) - 1
	}
	return spot{place: p}.advanced(offset, t)
}

// leaf returns somewhere in p to load or store.
func (g *generator) leaf(p place) spot {
	if g.sometimes(Punning, 2) {
		t := g.leafType()
		if g.sometimes(Aggregates, 6) {
			t = g.smallType()
		}
		if t.StoreSize() <= p.room {
			return g.punned(p, t)
		}
	}
	return g.descend(p, func(t *ir.Type) bool { return t.Size() <= interp.ArgumentSize && g.sometimes(Aggregates, 3) })
}

// spotFor returns a writable spot for a t, if it can where one is declared. The type is small, or
// fits in a writable place that is in scope.
func (g *generator) spotFor(t *ir.Type) spot {
	for tries := 0; ; tries++ {
		p := g.local()
		if g.oneIn(4) {
			p = pick(g, g.places...)
		}
		if p.constant || p.room < t.StoreSize() {
			continue
		}
		if s := g.descend(p, func(u *ir.Type) bool { return u == t }); s.typ == t {
			return s
		}
		if g.sometimes(Punning, 3) || tries > 8 && !p.isLocal() || tries > 40 {
			return g.punned(p, t)
		}
	}
}

// address computes the pointer to a spot.
func (g *generator) address(s spot) place {
	switch {
	case s.offset == 0 && !g.oneIn(4):
	case s.from != nil && len(s.path) > 0 && !g.byteGEPs:
		indices := []ir.Value{g.int(g.i32, 0)}
		for _, n := range s.path {
			indices = append(indices, g.int(g.i32, n))
		}
		s.ptr = g.gep(s.from, s.ptr, indices...)
	case g.oneIn(10):
		// Overshoot and come back.
		extra := g.Uint64N(s.room + 1)
		s.ptr = g.b.GEP(g.i8, g.gep(g.i8, s.ptr, g.int(g.i64, s.offset+extra)), g.int(g.i32, -extra))
	default:
		s.ptr = g.gep(g.i8, s.ptr, g.int(g.i64, s.offset))
	}
	return s.place
}

// gep adds a step forwards within an object.
func (g *generator) gep(t *ir.Type, ptr ir.Value, indices ...ir.Value) ir.Value {
	v := g.b.GEP(t, ptr, indices...)
	v.Instr().SetFlags(pick(g, 0, ir.InBounds, ir.InBounds, ir.InBounds|ir.NUW))
	return v
}

// model returns a place that says little enough for others to be like it.
func (g *generator) model() place {
	p := g.address(g.member(g.local()))
	p.room, p.align, p.depth = p.typ.StoreSize(), min(p.align, pick(g, 1, p.typ.Align())), g.depth
	return p
}

// like returns a place of which all but the roots of a model are true.
func (g *generator) like(model place) place {
	for range 4 {
		if s := g.spotFor(model.typ); s.align >= model.align && s.depth <= model.depth {
			return g.address(s)
		}
	}
	return model
}

func (g *generator) selectPlace() {
	p := g.model()
	if p.room <= interp.ArgumentSize && g.oneIn(6) {
		// A load from this must not be speculated.
		nullable := g.f.Arg(argNullable)
		p.ptr = g.b.Select(g.b.Compare(ir.IntNE, nullable, g.m.Zero(g.ptr)), nullable, p.ptr)
		p.roots, p.align = p.roots|externalRoot, min(p.align, interp.ArgumentAlign)
	} else if g.oneIn(6) {
		// Nor may the choice that is never taken be touched.
		bad := pick(g, g.m.Zero(g.ptr), g.m.Undef(g.ptr), g.b.GEP(g.i8, p.ptr, g.int(g.i64, 2000)))
		if len(g.retired) > 0 {
			bad = pick(g, g.retired...).ptr
		}
		p.ptr = g.b.Select(g.never(), bad, p.ptr)
	} else {
		q := g.like(p)
		if p.roots |= q.roots; g.oneIn(2) {
			p.ptr, q.ptr = q.ptr, p.ptr
		}
		p.ptr = g.b.Select(g.condition(), p.ptr, q.ptr)
	}
	g.use(p)
}

func (g *generator) castPlace() {
	p := g.address(g.member(g.local()))
	switch g.IntN(5) {
	case 0:
		p.ptr = g.b.Cast(ir.OpBitCast, p.ptr, g.ptr)
	case 1:
		p.ptr = g.b.Cast(ir.OpAddrSpaceCast, g.b.Cast(ir.OpAddrSpaceCast, p.ptr, g.m.Ptr(1)), g.ptr)
	case 2:
		name := pick(g, "llvm.launder.invariant.group.p0", "llvm.strip.invariant.group.p0")
		p.ptr = g.b.Call(g.declare(name, g.m.Signature(g.ptr, g.ptr)), p.ptr)
	case 3:
		assume := g.declare("llvm.assume", g.m.Signature(g.m.Void(), g.m.Int(1)))
		call := g.b.Instr(ir.OpCall, g.m.Void(), g.m.ConstBool(true), p.ptr, assume.Addr())
		call.SetCallInfo(&ir.CallInfo{Signature: assume.ValueType, NumArgs: 1, Bundles: []ir.Bundle{{Tag: "nonnull", NumOperands: 1}}})
	default:
		g.b.Call(g.declare("llvm.fake.use", g.m.VariadicSignature(g.m.Void())), g.load(g.leaf(p)))
	}
	g.use(p)
}

// disguisePlace hides where a pointer came from.
func (g *generator) disguisePlace() {
	p := g.address(g.member(g.local()))
	if g.oneIn(2) {
		p.ptr = g.same(p.ptr)
	} else {
		p.ptr = g.b.Cast(ir.OpIntToPtr, g.b.Cast(ir.OpPtrToInt, p.ptr, g.m.Int(g.ptr.Bits())), g.ptr)
	}
	g.use(p)
}
