package irgen

import (
	"slices"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/ir"
)

// access reads or writes some of p.
func (g *generator) access(p place) {
	switch {
	case g.sometimes(Copies, 4):
		g.copyPart(p)
	case g.sometimes(ReadOnlyCalls, 6):
		g.pass(interp.Read, g.address(g.member(p)))
	case p.constant || g.oneIn(3):
		g.observe(g.load(g.leaf(p)))
	case g.sometimes(Escapes, 12):
		g.mix(g.address(g.member(p)), g.local())
	case g.sometimes(Escapes, 5):
		g.pass(pick(g, interp.Write, interp.Capture), g.address(g.member(p)))
	case g.sometimes(Memsets, 4):
		g.memset(g.extent(p))
	case g.oneIn(4):
		// A load and a store that only move bytes, as when a small memcpy has been lowered.
		from := g.leaf(p)
		v := g.load(from)
		g.store(v, g.spotFor(from.typ))
	case g.oneIn(8):
		s := g.leaf(p)
		v := g.load(s)
		if s.typ.Scalar().IsInt() {
			v = g.b.Binary(pick(g, ir.OpAdd, ir.OpXor), v, g.constant(s.typ))
		}
		g.store(v, s)
	default:
		s := g.leaf(p)
		g.store(g.value(s.typ), s)
	}
}

// loadAfterStore makes the only use of p a load, and may first store to where p could point.
func (g *generator) loadAfterStore(p, model place) {
	s := g.leaf(p)
	if g.oneIn(2) {
		other := s
		other.ptr, other.align = g.like(model).ptr, 1
		g.store(g.value(s.typ), other)
	}
	g.observe(g.load(s))
}

// spoil may leave poison in a local whose life ends, where its next life must not find it.
func (g *generator) spoil(p place) {
	if g.sometimes(Undefined, 2) {
		s := g.leaf(p)
		g.store(g.m.Poison(s.typ), s)
	}
}

// qualify gives an access its alignment, and may make it volatile or atomic.
func (g *generator) qualify(i ir.Instr, s spot) {
	i.SetAlign(pick(g, s.align, min(s.align, s.typ.Align()), min(s.align, s.typ.Align()), 1))
	bits := s.typ.Bits()
	if g.sometimes(Volatile, 8) {
		i.SetFlags(ir.Volatile)
	}
	if g.sometimes(Volatile, 10) && s.typ.IsInt() && bits >= 8 && bits&(bits-1) == 0 && 8*i.Align() >= bits {
		i.SetAtomic(pick(g, ir.Unordered, ir.SeqCst), ir.NotAtomic, "")
	}
}

func (g *generator) load(s spot) ir.Value {
	v := g.b.Load(s.typ, g.address(s).ptr)
	g.qualify(v.Instr(), s)
	// Where these do not hold the result is poison, which is allowed.
	if s.typ.IsPointer() && g.sometimes(Metadata, 2) {
		v.Instr().SetAttachment(ir.MDNonNull, g.m.Tuple())
	} else if s.typ == g.i8 && g.sometimes(Metadata, 2) {
		v.Instr().SetAttachment(ir.MDRange, g.m.Tuple(g.int(g.i8, 0), g.int(g.i8, 127)))
	}
	g.values = append(g.values, v)
	return v
}

func (g *generator) store(v ir.Value, s spot) {
	i := g.b.Store(v, g.address(s).ptr)
	g.qualify(i, s)
	g.trackStore(i, s)
}

// extent returns a part of p, all of whose room is meant.
func (g *generator) extent(p place) place {
	s := g.member(p)
	if g.sometimes(Punning, 3) && p.room > 0 {
		s = g.punned(p, g.i8)
		s.typ = g.m.Array(1+g.Uint64N(s.room), g.i8)
		if g.oneIn(2) {
			s.typ = g.m.Array(min(s.room, pick[uint64](g, 0, 2, 3, 4, 4, 8, 8, 12, 16)), g.i8)
		}
	}
	s.room = min(s.room, s.typ.Size())
	return g.address(s)
}

func (g *generator) length(size uint64) ir.Value {
	if g.sometimes(Indices, 12) {
		return g.resize(g.index(size+1), g.i64)
	}
	return g.int(g.i64, size)
}

// qualifyBulk says how some pointers of a memset or a copy are aligned, and may make it volatile.
func (g *generator) qualifyBulk(call ir.Instr, pointers ...place) {
	if g.sometimes(Volatile, 12) {
		call.SetOperand(3, g.m.ConstBool(true))
	}
	for n, p := range pointers {
		if !g.oneIn(4) {
			call.SetArgAttrs(n, g.m.AttrSet(ir.Attr{Name: "align", Int: p.align}))
		}
	}
}

func (g *generator) memset(p place) {
	fill := pick(g, g.int(g.i8, 0), g.constant(g.i8))
	if g.oneIn(4) {
		fill = g.resize(g.f.Arg(pick(g, argBits, argDoubtful)), g.i8)
	}
	g.qualifyBulk(g.b.Memset(p.ptr, fill, g.length(p.room)), p)
}

func (g *generator) copyBytes(to, from place, size uint64) {
	transfer := g.b.Memcpy
	if to.roots&from.roots != 0 && to.ptr != from.ptr || g.oneIn(10) {
		transfer = g.b.Memmove
	}
	call := transfer(to.ptr, from.ptr, g.length(size))
	g.qualifyBulk(call, to, from)
	if g.oneIn(2) {
		// A typed assignment, with no fields listed.
		call.SetAttachment(ir.MDTBAAStruct, call.Module().Tuple())
	}
}

func (g *generator) copyPart(p place) {
	from := g.extent(p)
	to := g.address(g.spotFor(from.typ))
	size := min(from.room, to.room)
	if !p.constant && g.oneIn(2) {
		to, from = from, to
	}
	g.copyBytes(to, from, size)
}

// leaves calls visit with most of the scalars and vectors that are declared in s.
func (g *generator) leaves(s spot, visit func(spot)) {
	t := s.typ
	if !t.IsAggregate() {
		if !g.oneIn(8) {
			visit(s)
		}
		return
	}
	for n := uint64(0); n < t.Len(); n += 1 + t.Len()/5 {
		inner := s.advanced(t.Offset(n), t.Member(n))
		inner.path = append(slices.Clip(s.path), n)
		g.leaves(inner, visit)
	}
}

// initialise writes all of a new local, or most of it, or none.
func (g *generator) initialise(p place) {
	switch small := p.room <= interp.ArgumentSize; {
	case g.oneIn(10):
	case g.sometimes(Memsets, 3):
		g.memset(p)
	case g.sometimes(Copies, 2):
		from := pick(g, g.places...)
		g.copyBytes(p, from, min(p.room, from.room))
	case g.sometimes(Escapes, 4):
		g.pass(interp.Write, p)
	case small && g.sometimes(Aggregates, 2):
		g.store(g.value(p.typ), spot{place: p})
	default:
		g.leaves(spot{place: p, from: p.typ}, func(s spot) { g.store(g.value(s.typ), s) })
	}
}

// inspect shows what p holds.
func (g *generator) inspect(p place) {
	switch {
	case g.oneIn(8):
	case g.sometimes(Copies, 2):
		out := g.external(g.f.Arg(pick(g, argFirst, argSecond)))
		g.copyBytes(out, p, min(p.room, out.room))
	case g.sometimes(ReadOnlyCalls, 3):
		g.pass(interp.Read, p)
	default:
		var values []ir.Value
		g.leaves(spot{place: p, from: p.typ}, func(s spot) { values = append(values, g.load(s)) })
		g.observe(values...)
	}
}
