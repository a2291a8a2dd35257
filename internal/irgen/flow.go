package irgen

import (
	"strconv"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/ir"
)

func (g *generator) newBlock(stem string) ir.Block {
	block := g.f.NewBlock("")
	block.SetUniqueName(strconv.AppendInt([]byte(stem), int64(block.ID()), 10))
	return block
}

// A join is a block with several predecessors, which may choose between places.
type join struct {
	block ir.Block
	phi   ir.Instr
	model place
}

func (g *generator) newJoin(stem string) *join {
	j := &join{block: g.newBlock(stem)}
	if g.has(Choices) && !g.oneIn(3) {
		j.model, j.phi = g.model(), ir.NewBuilder(j.block).Phi(g.ptr)
	}
	return j
}

// prepare gives a join its values for some edges from the current block.
func (g *generator) prepare(j *join, edges int) {
	if j.phi.IsNil() {
		return
	}
	p := g.like(j.model)
	j.model.roots |= p.roots
	for range edges {
		j.phi.AddIncoming(p.ptr, g.b.Block())
	}
}

// arrive continues in a join. If edges are still to come, it cannot know where its phi points.
func (g *generator) arrive(j *join, complete bool) {
	g.b.AtEnd(j.block)
	if p := j.model; !j.phi.IsNil() {
		if p.ptr = j.phi.Value; !complete {
			p.roots = anyRoot
		}
		if g.oneIn(3) {
			g.loadAfterStore(p, j.model)
		} else {
			g.use(p)
		}
	}
}

// arm fills a block with statements, and then goes on to a join or returns.
func (g *generator) arm(block ir.Block, j *join, mayReturn bool) {
	outer := g.scope
	g.b.AtEnd(block)
	if !g.oneIn(5) {
		g.statements()
	}
	if mayReturn && g.oneIn(8) {
		g.inspect(g.local())
		g.b.Ret(g.value(g.f.ValueType.Result()))
	} else {
		g.prepare(j, 1)
		g.b.Br(j.block)
	}
	g.scope = outer
}

func (g *generator) branch() {
	then, j := g.newBlock("then"), g.newJoin("join")
	switch g.IntN(4) {
	case 0:
		on := g.index(4)
		g.prepare(j, 2)
		choice := g.b.Switch(on, j.block)
		for n, target := range [...]ir.Block{then, j.block, then} {
			choice.AddCase(g.int(on.Type(), uint64(n)), target)
		}
	case 1:
		g.prepare(j, 1)
		g.b.CondBr(g.condition(), then, j.block)
	default:
		otherwise := g.newBlock("else")
		g.b.CondBr(g.condition(), then, otherwise)
		g.arm(otherwise, j, false)
	}
	g.arm(then, j, true)
	g.arrive(j, true)
}

// A counter counts the trips of a loop, in a local as a simple front end would have it.
type counter struct{ slot ir.Value }

func (g *generator) newCounter() counter {
	c := counter{g.b.EntryAlloca(g.i32)}
	g.b.Store(g.int(g.i32, 0), c.slot)
	return c
}

// tick counts a trip, and returns whether there have been fewer than n.
func (g *generator) tick(c counter, n uint64) ir.Value {
	next := g.b.Binary(ir.OpAdd, g.b.Load(g.i32, c.slot), g.int(g.i32, 1))
	g.b.Store(next, c.slot)
	return g.b.Compare(pick(g, ir.IntULT, ir.IntSLT), next, g.int(g.i32, n))
}

func (g *generator) loop() {
	trips, c := 2+g.Uint64N(2), g.newCounter()
	var first place
	if g.has(Indices) || g.has(Choices) {
		if p, n := g.row(); n > 0 && g.oneIn(2) {
			first, trips = p, min(n, 4)
		}
	}
	head, exit := g.newJoin("loop"), g.newBlock("exit")
	g.prepare(head, 1)
	g.b.Br(head.block)

	// The loop may walk along a row, by a pointer or by its counter.
	var cursor ir.Instr
	if first.typ != nil && g.has(Choices) && (!g.has(Indices) || g.oneIn(2)) {
		cursor = ir.NewBuilder(head.block).Phi(g.ptr)
		cursor.AddIncoming(first.ptr, g.b.Block())
	}
	g.arrive(head, false)
	if !cursor.IsNil() {
		g.use(element(first, trips, cursor.Value))
	} else if first.typ != nil {
		g.use(element(first, trips, g.gep(first.typ, first.ptr, g.b.Load(g.i32, c.slot))))
	}
	g.statements()
	again, outer := g.tick(c, trips), g.scope
	if g.oneIn(2) {
		// The test is in the middle.
		rest := g.newBlock("rest")
		g.b.CondBr(again, rest, exit)
		g.b.AtEnd(rest)
		g.statements()
		again = ir.Value{}
	}
	if !cursor.IsNil() {
		cursor.AddIncoming(g.gep(first.typ, cursor.Value, g.int(g.i64, 1)), g.b.Block())
	}
	if g.prepare(head, 1); again.IsNil() {
		g.b.Br(head.block)
	} else {
		g.b.CondBr(again, head.block, exit)
	}
	g.scope = outer
	g.b.AtEnd(exit)
}

// tangle makes blocks that jump to one another at random, until a counter runs out.
func (g *generator) tangle() {
	c, exit := g.newCounter(), g.newBlock("exit")
	knots := make([]*join, 2+g.IntN(2))
	for n := range knots {
		knots[n] = g.newJoin("knot")
	}
	fork := func(a, b *join) {
		if a == b {
			g.prepare(a, 2)
		} else {
			g.prepare(a, 1)
			g.prepare(b, 1)
		}
		g.b.CondBr(g.condition(), a.block, b.block)
	}
	fork(knots[0], knots[1])
	for n, knot := range knots {
		outer, rest := g.scope, g.newBlock("rest")
		g.arrive(knot, false)
		g.statements()
		g.b.CondBr(g.tick(c, 4), rest, exit)
		g.b.AtEnd(rest)
		fork(knots[(n+1)%len(knots)], pick(g, knots...))
		g.scope = outer
	}
	g.b.AtEnd(exit)
}

// invoke makes a call whose result and exception are both stored. Its normal edge may be critical.
func (g *generator) invoke() {
	m := g.m
	g.f.Personality = g.declare("personality", m.VariadicSignature(g.i32)).Addr()
	callee := g.declare("attempt", m.Signature(g.i32), memory(ownState))
	j, pad := g.newJoin("join"), g.newBlock("pad")
	normal := j.block
	if g.oneIn(2) {
		normal = g.newBlock("normal")
	} else {
		g.prepare(j, 1)
	}
	call := g.b.Invoke(callee, normal, pad)
	if normal != j.block {
		g.b.AtEnd(normal)
		g.store(call, g.spotFor(g.i32))
		g.arm(normal, j, false)
	}
	g.b.AtEnd(pad)
	exception := g.b.LandingPad(m.Struct(g.ptr, g.i32))
	g.store(exception, g.spotFor(exception.Type()))
	g.arm(pad, j, true)
	g.arrive(j, true)
}

// deadCode makes a block that never runs. It accesses a local out of bounds or, if nothing
// branches to it, uses its own results.
func (g *generator) deadCode() {
	dead, j, p, t := g.newBlock("dead"), g.newJoin("join"), g.local(), g.leafType()
	g.prepare(j, 1)
	outer := g.scope
	if g.oneIn(2) {
		g.b.CondBr(g.never(), dead, j.block)
		g.b.AtEnd(dead)
		p.ptr = g.b.GEP(g.i8, p.ptr, g.int(g.i64, pick(g, p.room-1, p.room, p.room+100, ^uint64(0), 1<<63)))
		if g.sometimes(Memsets, 2) {
			g.memset(p)
		}
		g.b.Store(g.b.Load(t, p.ptr), p.ptr)
	} else {
		g.b.Br(j.block)
		g.b.AtEnd(dead)
		store := g.b.Store(g.m.Poison(p.typ), p.ptr)
		if p.typ.Size() > interp.ArgumentSize {
			store.SetOperand(0, g.m.Poison(t))
		}
		store.SetOperand(0, g.b.Load(store.Operand(0).Type(), p.ptr))
		cycle := g.b.Select(g.m.Poison(g.m.Int(1)), p.ptr, p.ptr).Instr()
		cycle.SetOperand(2, pick(g, cycle.Value, g.gep(g.i8, cycle.Value, g.int(g.i64, 1))))
		g.b.Load(t, cycle.Value)
	}
	g.arm(dead, j, false)
	g.scope = outer
	g.arrive(j, true)
}
