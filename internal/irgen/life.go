package irgen

import (
	"slices"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/ir"
)

// begin starts the life of a local of type t, which may have had an earlier one.
func (g *generator) begin(t *ir.Type) place {
	var p place
	if n := slices.IndexFunc(g.retired, func(p place) bool { return p.typ == t }); n >= 0 && g.oneIn(2) {
		p = g.retired[n]
		g.retired = slices.Delete(g.retired, n, n+1)
	} else {
		p = g.newLocal(t)
	}
	if g.has(Lifetimes) {
		p.depth = g.depth + 1
		g.b.LifetimeStart(p.ptr)
	}
	return p
}

// live makes statements that may use p, and then forgets all that they define.
func (g *generator) live(p place) {
	outer := g.scope
	g.depth++
	g.started = append(g.started, p)
	g.use(p)
	g.statements()
	if g.oneIn(2) {
		g.inspect(p)
	}
	g.scope = outer
}

func (g *generator) end(p place) {
	if g.has(Lifetimes) {
		if g.captures {
			g.b.Call(g.declare(interp.Release, g.m.Signature(g.m.Void())))
		}
		if !g.oneIn(10) {
			g.b.LifetimeEnd(p.ptr)
		}
	}
	g.retired = append(g.retired, p)
}

// restart begins a new life for a local that has one.
func (g *generator) restart() {
	if len(g.started) > 0 {
		p := pick(g, g.started...)
		if g.oneIn(2) {
			g.b.LifetimeEnd(p.ptr)
		}
		g.b.LifetimeStart(p.ptr)
	}
}

// block makes a local that lives for a few statements.
func (g *generator) block() {
	p := g.begin(g.objectType())
	if !g.oneIn(4) {
		g.initialise(p)
	}
	g.live(p)
	g.spoil(p)
	g.end(p)
}

// relay moves an object through a chain of temporaries, as Rust does.
func (g *generator) relay() {
	from := g.address(g.member(pick(g, g.places...)))
	t, size := from.typ, from.typ.StoreSize()
	if size == 0 {
		return
	}
	for hop := range 1 + g.IntN(3) {
		to := g.begin(t)
		if hop == 0 && g.oneIn(3) {
			g.initialise(to)
		} else {
			g.copyBytes(to, from, size)
		}
		if hop > 0 {
			g.overlap(from, to)
			g.end(from)
		}
		switch g.IntN(3) {
		case 0:
			g.live(to)
		case 1:
			g.statements()
		}
		from = to
	}
	g.copyBytes(g.address(g.spotFor(t)), from, size)
	g.end(from)
}

// overlap may use both ends of a copy while both are alive, so that they cannot share memory.
func (g *generator) overlap(from, to place) {
	for g.oneIn(3) {
		if g.oneIn(2) {
			from, to = to, from
		}
		switch {
		case g.sometimes(Escapes, 4):
			g.mix(to, from)
		case g.sometimes(Escapes, 4):
			g.compareAddresses(from, to)
		case g.sometimes(Escapes, 4):
			g.clobber()
		default:
			g.access(from)
		}
	}
}

// A holder is a pointer in memory that nothing else overwrites.
type holder struct {
	object place // a struct or vector
	field  uint64
	target place // a model of what the pointer points to
}

func (g *generator) slot(h holder) spot {
	return spot{place: h.object}.advanced(h.object.typ.Offset(h.field), g.ptr)
}

func (g *generator) newHolder() {
	m, h := g.m, holder{target: g.model(), field: 1}
	switch g.IntN(6) {
	case 3:
		hook := m.NewVariable("", m.Zero(m.Struct(g.ptr)))
		hook.Linkage, hook.Align = "internal", g.ptr.Align()
		h.object, h.field = place{ptr: hook.Addr(), typ: hook.ValueType, room: g.ptr.Size(), align: hook.Align, roots: externalRoot}, 0
	case 0:
		h.object, h.field = g.newLocal(m.Struct(g.ptr)), 0
	case 1:
		h.object = g.newLocal(m.Vector(2, g.ptr))
	case 2:
		// It points into itself.
		t := pick(g, g.palette...)
		h.object, h.field = g.newLocal(m.Struct(g.ptr, t)), 0
		h.target = g.address(spot{place: h.object}.advanced(h.object.typ.Offset(1), t))
		h.target.room, h.target.depth = t.StoreSize(), g.depth
		g.initialise(h.target)
		g.places = append(g.places, h.target)
	default:
		h.object = g.newLocal(m.Struct(g.scalarType(), g.ptr))
	}
	switch t, whole := h.object.typ, (spot{place: h.object}); {
	case t.IsVector():
		g.store(g.b.InsertElement(g.constant(t), h.target.ptr, g.int(g.i32, 1)), whole)
	case h.field == 1 && g.oneIn(2):
		g.store(g.b.InsertValue(g.constant(t), h.target.ptr, 1), whole)
	default:
		g.store(h.target.ptr, g.slot(h))
	}
	if g.oneIn(2) {
		h.target.roots = anyRoot
	}
	g.holders = append(g.holders, h)
	g.useHolder()
}

func (g *generator) useHolder() {
	if len(g.holders) == 0 {
		g.newHolder()
		return
	}
	h := pick(g, g.holders...)
	t, whole := h.object.typ, spot{place: h.object}
	switch {
	case h.target.roots == anyRoot && g.oneIn(3):
		g.store(g.like(h.target).ptr, g.slot(h))
	case g.oneIn(4):
		g.copyHolder(h)
	case g.sometimes(Escapes, 4):
		p := g.address(g.slot(h))
		p.room = h.target.room
		g.pass(interp.Chase, p)
	case t.IsVector() && g.oneIn(2):
		h.target.ptr = g.b.ExtractElement(g.load(whole), g.int(g.i32, h.field))
		g.use(h.target)
	case t.IsAggregate() && t.Size() <= interp.ArgumentSize && g.oneIn(3):
		h.target.ptr = g.b.ExtractValue(g.load(whole), uint32(h.field))
		g.use(h.target)
	default:
		if h.target.ptr = g.load(g.slot(h)); g.sometimes(Metadata, 2) {
			h.target.ptr.Instr().SetAttachment(ir.MDNoUndef, g.m.Tuple())
		}
		g.use(h.target)
	}
}

func (g *generator) copyHolder(from holder) {
	to := from
	to.object = g.newLocal(from.object.typ)
	source, target := g.slot(from), g.slot(to)
	if g.sometimes(Copies, 2) && to.object.typ.Size() <= 2*g.ptr.Size() && to.field == 1 {
		g.copyBytes(to.object, from.object, to.object.room)
	} else if g.sometimes(Copies, 2) {
		g.copyBytes(g.address(target), g.address(source), g.ptr.Size())
	} else {
		g.store(g.load(source), target)
	}
	g.holders = append(g.holders, to)
}
