package ssa

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

type phiState struct {
	phis     []ir.ID                     // all that this Promote has made
	phiAt    scratch.Table[int32, ir.ID] // those of the alloca at hand, by block
	firstPhi ir.ID                       // the phis from here on are those
	leaving  scratch.Table[int32, ir.ID] // its value at the end of each defining block
	differed scratch.Map[ir.ID, int32]   // by large phi: an input unlike the next
	nodes    []int32
	operands []ir.Value
}

// forwardAcrossBlocks finds the values of the exposed loads.
func (p *Promoter) forwardAcrossBlocks() {
	if v, ok := p.onlyValue(); ok {
		for _, a := range p.exposed {
			p.replace(a.instr, v)
		}
		return
	}
	flow, reach := p.cache.Flow(), p.cache.Reach()
	p.nodes = p.nodes[:0]
	for _, def := range p.defining {
		node := flow.Number(p.block(def.block))
		p.nodes = append(p.nodes, node)
		p.leaving.Set(node, def.value)
	}
	for _, a := range p.exposed {
		p.nodes = append(p.nodes, flow.Number(p.block(a.block)))
	}
	assigned, wanted := p.nodes[:len(p.defining)], p.nodes[len(p.defining):]
	reach.Place(assigned, wanted...)
	p.phiAt.Clear()
	next := len(p.phis)
	for n, a := range p.exposed {
		p.replace(a.instr, p.valueOf(reach.Entry(wanted[n])))
	}
	for ; next < len(p.phis); next++ {
		phi := p.f.Instr(p.phis[next])
		for n, pred := range flow.Graph.Preds(flow.Number(phi.Block())) {
			if flow.Dom.Reachable(pred) {
				phi.SetOperand(2*n, p.f.Value(p.valueOf(reach.Exit(pred))))
			}
		}
	}
}

func (p *Promoter) block(id ir.ID) ir.Block { return ir.Block{Value: p.f.Value(id)} }

// onlyValue returns the value of every exposed load where that needs no phi placement, as for
// most parameters and initialised locals.
func (p *Promoter) onlyValue() (ir.ID, bool) {
	if len(p.defining) != 1 {
		return p.m.Undef(p.typ).ID(), len(p.defining) == 0
	}
	home := p.block(p.defining[0].block)
	for _, a := range p.exposed {
		if a.block == home.ID() || home != p.f.Entry() && !p.cache.Flow().Dominates(home, p.block(a.block)) {
			return 0, false
		}
	}
	return p.defining[0].value, true
}

// valueOf returns the value of a definition. A new phi is left for the caller to fill.
func (p *Promoter) valueOf(def cfg.Def) ir.ID {
	if def.Node == cfg.None {
		return p.m.Undef(p.typ).ID()
	}
	if !def.Phi {
		return p.leaving.Get(def.Node)
	}
	if !p.phiAt.Has(def.Node) {
		flow := p.cache.Flow()
		p.operands = p.operands[:0]
		for _, pred := range flow.Graph.Preds(def.Node) {
			p.operands = append(p.operands, p.m.Poison(p.typ), flow.Block(pred).Value)
		}
		phi := p.f.NewInstr(ir.OpPhi, p.typ, p.operands...)
		phi.DeriveName(p.alloca.Value)
		flow.Block(def.Node).Prepend(phi)
		p.phis = append(p.phis, phi.ID())
		p.phiAt.Set(def.Node, phi.ID())
		if len(p.debug.variables) > 0 {
			p.describePhi(phi)
		}
	}
	return p.phiAt.Get(def.Node)
}

// removeTrivialPhis replaces the new phis that merge only one value.
func (p *Promoter) removeTrivialPhis() {
	p.Phis += int64(len(p.phis))
	p.differed.Clear()
	for len(p.phis) > 0 {
		phi := p.f.Instr(p.phis[len(p.phis)-1])
		p.phis = p.phis[:len(p.phis)-1]
		if phi.IsErased() {
			continue
		}
		v := p.soleInput(phi)
		if v.IsNil() {
			continue
		}
		// A chain of them goes from the top, so that a use moves once.
		if p.isNewPhi(v) && !p.soleInput(v.Instr()).IsNil() {
			p.phis = append(p.phis, phi.ID(), v.ID())
			continue
		}
		for u := range phi.Uses() {
			if p.isNewPhi(u.User().Value) {
				p.phis = append(p.phis, u.User().ID())
			}
		}
		phi.ReplaceAllUses(v)
		phi.Erase()
		p.Phis--
	}
}

func (p *Promoter) isNewPhi(v ir.Value) bool { return v.Op() == ir.OpPhi && v.ID() >= p.firstPhi }

// largePhi is the most inputs that are cheaper to scan again than to remember a place in.
const largePhi = 32

// soleInput returns the value that can stand for a phi, if there is one. It may stand for an
// undef input too, unless it could be poison.
func (p *Promoter) soleInput(phi ir.Instr) (sole ir.Value) {
	var undef, poison bool
	// A large phi is asked again whenever an input is replaced, so it goes on where it stopped.
	count, n, last := phi.NumIncoming(), 0, 0
	if count > largePhi {
		n = int(p.differed.Get(phi.ID()))
	}
	for left := count; left > 0; left, n = left-1, n+1 {
		if n == count {
			n = 0
		}
		switch v := phi.Operand(2 * n); {
		case v == phi.Value:
		case v == sole:
			last = n
		case v.IsUndef():
			undef = true
		case v.IsPoison():
			poison = true
		case sole.IsNil():
			sole, last = v, n
		default:
			if count > largePhi {
				p.differed.Set(phi.ID(), int32(last))
			}
			return ir.Value{}
		}
	}
	switch def := sole.Instr(); {
	case sole.IsNil() && undef:
		return p.m.Undef(phi.Type())
	case sole.IsNil():
		return p.m.Poison(phi.Type())
	case undef && !analysis.NeverPoison(sole):
		return ir.Value{}
	case (undef || poison) && !def.IsNil() &&
		(def.Op().IsTerminator() || def.Block() == phi.Block() || !p.cache.Flow().Dominates(def.Block(), phi.Block())):
		return ir.Value{}
	}
	return sole
}
