// Package ssa replaces allocas by SSA values, for mem2reg and for SROA.
//
//	%x = alloca i32                 then: br label %join
//	store i32 0, ptr %x             join: %x.1 = phi i32 [ 0, %entry ], [ 1, %then ]
//	then: store i32 1, ptr %x             ret i32 %x.1
//	join: %v = load i32, ptr %x
//	      ret i32 %v
//
// Each alloca costs time in proportion to its own uses and phis. Loads that follow a store in their
// block take its value; the others ask cfg.Reach, and phis are made only as answers need them.
package ssa

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A Promoter holds the memory that promotion reuses.
type Promoter struct {
	// Phis counts the phis that promotion has left.
	Phis int64
	// Released lists the addresses, computed in the function, that the last Promote took out of memory.
	Released []ir.ID

	cache *analysis.Cache
	f     *ir.Func
	m     *ir.Module

	// The alloca at hand.
	alloca   ir.Instr
	typ      *ir.Type
	accesses []access
	exposed  []access     // loads with no store before them in their block
	defining []definition // of the blocks with a store
	debug    debugState

	phiState

	// Loads are replaced at the very end, so that a use moves once however long a chain of copies is.
	loads       []ir.ID
	replacement scratch.Table[ir.ID, ir.ID]
	chain       []ir.ID
}

// An access is a load, a store, or an instruction that makes the alloca undefined.
type access struct {
	position     uint64
	block, instr ir.ID
}

// A definition is the value that the alloca has at the end of a block.
type definition struct{ block, value ir.ID }

// Promotable reports whether an alloca is only loaded and stored, in one type t and not volatile,
// apart from markers and hints. Partial is set if t is not the size of the alloca.
func Promotable(alloca ir.Instr) (ok, partial bool, t *ir.Type) {
	for u := range alloca.Uses() {
		switch user := u.User(); user.Op() {
		case ir.OpLoad, ir.OpStore:
			v := user.Value
			if user.Op() == ir.OpStore {
				if v = user.Operand(0); v == alloca.Value {
					return false, false, nil
				}
			}
			if t == nil {
				t = v.Type()
			}
			if user.Has(ir.Volatile) || v.TypeID() != t.ID() {
				return false, false, nil
			}
		case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast:
			for u := range user.Uses() {
				if !isRemovable(u) || u.User().Op().IsDebug() {
					return false, false, nil
				}
			}
		default:
			if !isRemovable(u) {
				return false, false, nil
			}
		}
	}
	return true, t != nil && !fills(t, alloca), t
}

func fills(t *ir.Type, alloca ir.Instr) bool {
	count, _ := alloca.Operand(0).Int()
	return count == 1 && (t == alloca.ElemType() || t.StoreSize() == alloca.ElemType().StoreSize())
}

func isRemovable(u ir.Use) bool {
	user := u.User()
	if user.Op().IsDebug() {
		return true
	}
	id := user.Intrinsic()
	return id == ir.LifetimeStart || id == ir.LifetimeEnd || id != ir.NotIntrinsic && analysis.IsHint(user, u.Index())
}

// Promote replaces allocas that are Promotable, in the function of the cache.
func (p *Promoter) Promote(cache *analysis.Cache, allocas []ir.ID) {
	p.cache, p.f, p.m = cache, cache.F, cache.F.Module()
	p.Released, p.loads, p.phis = p.Released[:0], p.loads[:0], p.phis[:0]
	p.firstPhi = ir.ID(p.f.NumIDs())
	p.replacement.Clear()
	p.debug.anchors.Clear()
	for _, id := range allocas {
		p.alloca = p.f.Instr(id)
		p.gather()
		p.describe()
		p.forwardInBlocks()
		if len(p.exposed) > 0 {
			p.forwardAcrossBlocks()
		}
		p.alloca.Erase()
	}
	p.replaceLoads()
	p.removeTrivialPhis()
}

// gather lists the accesses in block order and the debug records, and removes the other uses.
func (p *Promoter) gather() {
	p.accesses, p.debug.records = p.accesses[:0], p.debug.records[:0]
	if p.alloca.Block() != p.f.Entry() {
		p.add(p.alloca) // it is a new slot each time it runs
	}
	var typed ir.Instr
	others := p.chain[:0]
	for u := range p.alloca.Uses() {
		switch user := u.User(); {
		case user.Op() == ir.OpLoad || user.Op() == ir.OpStore:
			typed = user
			p.add(user)
		case user.Op().IsDebug():
			p.debug.records = append(p.debug.records, recordUse{user.ID(), u.Index()})
		case user.Intrinsic() == ir.LifetimeStart && analysis.CoversAlloca(user, p.alloca.ElemType().Size()):
			p.add(user)
		default:
			others = append(others, user.ID())
		}
	}
	for _, id := range others {
		p.remove(p.f.Instr(id), p.alloca.Value)
	}
	p.chain = others
	if typed.IsNil() {
		p.typ = p.alloca.ElemType()
	} else {
		p.typ = analysis.AccessType(typed)
	}

	slices.Reverse(p.accesses) // use lists run backwards, so this all but sorts them
	sorted := true
	p.cache.Positions(func() {
		list := p.accesses
		for n := range list {
			list[n].position = p.cache.Position(p.f.Instr(list[n].instr))
			sorted = sorted && (n == 0 || compareAccesses(list[n-1], list[n]) < 0)
		}
	})
	if !sorted {
		slices.SortFunc(p.accesses, compareAccesses)
	}
}

func compareAccesses(a, b access) int {
	if a.block != b.block {
		return int(a.block) - int(b.block)
	}
	return cmp.Compare(a.position, b.position)
}

func (p *Promoter) add(i ir.Instr) {
	p.accesses = append(p.accesses, access{block: i.Block().ID(), instr: i.ID()})
}

// remove takes away a marker, a hint or a cast that uses ptr.
func (p *Promoter) remove(user ir.Instr, ptr ir.Value) {
	if user.IsErased() {
		return
	}
	if user.Intrinsic() == ir.Assume {
		for n, operand := range user.Operands() {
			if operand == ptr {
				analysis.DropHint(user, n)
			}
		}
		return
	}
	for !user.Op().IsCall() && user.HasUses() {
		for u := range user.Uses() {
			p.remove(u.User(), user.Value)
			break
		}
	}
	user.Erase()
}

// forwardInBlocks gives each load the value stored before it in its block, and erases the stores.
func (p *Promoter) forwardInBlocks() {
	p.exposed, p.defining = p.exposed[:0], p.defining[:0]
	var current ir.ID
	for n, a := range p.accesses {
		i := p.f.Instr(a.instr)
		last := n+1 == len(p.accesses) || p.accesses[n+1].block != a.block
		switch {
		case i.Op() == ir.OpLoad && current == 0:
			p.exposed = append(p.exposed, a)
		case i.Op() == ir.OpLoad:
			p.replace(a.instr, current)
		case i.Op() == ir.OpStore:
			v := i.Operand(0)
			current = v.ID()
			if op := v.Op(); op == ir.OpAlloca || op == ir.OpGEP {
				p.Released = append(p.Released, current)
			}
			if len(p.debug.variables) > 0 && !p.overwrittenAtOnce(n) {
				p.describeValue(v, i)
			}
			i.Erase()
		default:
			current = p.m.Undef(p.typ).ID()
			if i != p.alloca {
				i.Erase()
			}
		}
		if last && current != 0 {
			p.defining = append(p.defining, definition{a.block, current})
			current = 0
		}
	}
}

func (p *Promoter) replace(load, with ir.ID) {
	p.loads = append(p.loads, load)
	p.replacement.Set(load, with)
}

func (p *Promoter) replaceLoads() {
	for _, id := range p.loads {
		load := p.f.Instr(id)
		v := p.resolve(id)
		if load.HasAttachments() {
			p.assumeNonNull(load, v)
		}
		load.ReplaceAllUses(v)
		load.Erase()
	}
}

// resolve follows a chain of replaced loads to its end, and shortens it. Each link is first set
// to poison, which is the answer if unreachable code has made the chain a circle.
func (p *Promoter) resolve(id ir.ID) ir.Value {
	if next := p.replacement.Get(id); !p.replacement.Has(next) {
		return p.f.Value(next)
	}
	poison := p.m.Poison(p.f.Value(id).Type()).ID()
	for p.chain = p.chain[:0]; p.replacement.Has(id); {
		p.chain = append(p.chain, id)
		next := p.replacement.Get(id)
		p.replacement.Set(id, poison)
		id = next
	}
	for _, link := range p.chain {
		p.replacement.Set(link, id)
	}
	return p.f.Value(id)
}

// assumeNonNull keeps what a load's metadata said of its value. Without !noundef a null pointer
// would only have been poison, and assuming otherwise would make it undefined behaviour.
func (p *Promoter) assumeNonNull(load ir.Instr, v ir.Value) {
	if load.Attachment(ir.MDNonNull).IsNil() || load.Attachment(ir.MDNoUndef).IsNil() ||
		!v.IsLocal() || !v.Type().IsPointer() || analysis.NeverNull(v) {
		return
	}
	var b ir.Builder
	b.Before(load)
	b.Call(p.m.Declare("llvm.assume", p.m.Signature(p.m.Void(), p.m.Int(1))), b.Compare(ir.IntNE, v, p.m.Zero(v.Type())))
}
