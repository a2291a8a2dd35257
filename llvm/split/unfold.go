package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// unfoldRoots moves offsets above the phis and selects of webs that could not be resolved. Each
// access then has a web of its own, which pins only its own bytes and may be cheap enough to
// resolve. It reports whether it changed anything.
//
//	%p = select i1 %c, ptr %a, ptr %b             %a8 = getelementptr i8, ptr %a, i64 8
//	%q = getelementptr i8, ptr %p, i64 8     =>   %b8 = getelementptr i8, ptr %b, i64 8
//	                                              %q = select i1 %c, ptr %a8, ptr %b8
func (p *Pass) unfoldRoots() bool {
	before := p.unfoldings
	for n, r := range p.slicing.list {
		switch user := p.f.Instr(r.user); {
		case user.IsErased() || p.unfoldings <= 0:
		case user.Op() == ir.OpGEP:
			p.unfoldIndex(user, r)
		case !p.dispatcher.webs[p.slicing.webOf(int32(n))].indexed && p.canUnfold(user):
			p.unfoldOffsets(user)
		}
	}
	return p.unfoldings < before
}

// canUnfold reports whether an instruction can be added for each input of a phi or select. A phi
// with an input from its own web may be a loop, which would unfold without end.
func (p *Pass) canUnfold(choice ir.Instr) bool {
	if choice.Op() == ir.OpSelect {
		return true
	}
	ok := choice.NumIncoming() <= maxInputs
	for n := 0; ok && n < choice.NumIncoming(); n++ {
		v, pred := choice.Incoming(n)
		ok = !p.slicing.nodeOf.Has(v.ID()) && v != pred.Last().Value && !pred.Last().Op().IsPad()
	}
	return ok
}

func (p *Pass) unfoldOffsets(choice ir.Instr) {
	for u := range choice.Uses() {
		gep := u.User()
		if gep.Op() != ir.OpGEP || p.unfoldings <= 0 {
			continue
		}
		if offset, constant := analysis.Terms(gep, nil); constant {
			p.unfold(gep, choice, func(ptr ir.Value) ir.Value {
				p.touch(ptr)
				return p.offset(ptr, offset, false)
			})
		}
	}
}

// unfoldIndex unfolds a getelementptr whose one run-time index is a choice between constants.
func (p *Pass) unfoldIndex(gep ir.Instr, r root) {
	var index ir.Value
	var scale, indices int64
	offset, _ := analysis.Terms(gep, func(v ir.Value, s int64) { index, scale, indices = v, s, indices+1 })
	extend := ir.OpSExt
	if index.Op() == ir.OpZExt || index.Op() == ir.OpSExt {
		extend, index = index.Op(), index.Instr().Operand(0)
	}
	if indices != 1 || index.Op() != ir.OpSelect && index.Op() != ir.OpPhi || !p.canUnfold(index.Instr()) || !analysis.IsStatic(p.slicing.alloca.Value) {
		return
	}
	for n, v := range index.Instr().Operands() {
		if _, constant := v.Uint(); !constant && v.Type() == index.Type() && (n > 0 || index.Op() == ir.OpPhi) {
			return
		}
	}
	if !p.cache.Dominates(p.slicing.alloca, index.Instr()) {
		return
	}
	p.unfold(gep, index.Instr(), func(v ir.Value) ir.Value {
		k, _ := v.Int()
		if n, _ := v.Uint(); extend == ir.OpZExt {
			k = int64(n)
		}
		ptr := p.offset(p.slicing.alloca.Value, r.offset+offset+k*scale, false)
		return p.cast(ir.OpAddrSpaceCast, ptr, gep.Type())
	})
}

// unfold replaces gep by a phi or select like choice, of what address makes of each input.
func (p *Pass) unfold(gep, choice ir.Instr, address func(input ir.Value) ir.Value) {
	p.unfoldings--
	if choice.Op() == ir.OpSelect {
		p.Before(gep)
		gep.ReplaceAllUses(p.Select(choice.Operand(0), address(choice.Operand(1)), address(choice.Operand(2))))
	} else {
		gep.ReplaceAllUses(p.mapPhi(choice, gep.Type(), address).Value)
	}
	p.erase(gep)
	p.maybeDead(choice.Value)
}

// mapPhi adds a phi of what value adds, at the end of each predecessor, for the inputs of another.
func (p *Pass) mapPhi(phi ir.Instr, t *ir.Type, value func(input ir.Value) ir.Value) ir.Instr {
	p.Before(phi)
	mapped := p.Phi(t)
	made := &p.dispatcher.tags
	made.Clear()
	for n := range phi.NumIncoming() {
		input, pred := phi.Incoming(n)
		if !made.Has(pred.ID()) { // a block may be listed twice, and must give the same value
			p.Before(pred.Last())
			made.Set(pred.ID(), value(input).ID())
		}
		mapped.AddIncoming(p.f.Value(made.Get(pred.ID())), pred)
	}
	return mapped
}
