package ir

import "github.com/sroa/sroa/internal/scratch"

// SSA checks the rules that a reader cannot see one instruction at a time and that passes rely on:
// operands dominate their uses, phis come first and match the edges into their block, and nothing
// branches to the entry. It takes a small part of the time of [Verifier.Func], which includes it.
// The body of f must be well typed and have its terminators, as one from a reader does.
//
// If it had to build the control-flow graph it returns that, valid until v is next used.
func (v *Verifier) SSA(f *Func) (flow *Flow, err error) {
	v.start(f.m, &f.Global)
	if !f.Entry().IsNil() && v.checkSSA(f) {
		flow = &v.flow
	}
	return flow, v.result()
}

// checkSSA reports whether it has built v.flow. Front ends use most values in their own block, so
// many functions need no dominator tree.
func (v *Verifier) checkSSA(f *Func) (built bool) {
	for pred := range f.Entry().Preds() {
		v.instr = pred.Last()
		v.need(false, "nothing may branch to the entry block")
	}
	v.findDistantUses(f.body)
	if len(v.distant)+len(v.joins) == 0 {
		return false
	}
	v.flow.Build(f)
	v.entries = v.entries[:0]
	for _, id := range v.joins {
		v.checkPhis(f.body.block(id))
	}
	for _, index := range v.distant {
		u := Use{f.body, index}
		v.instr = u.User()
		v.need(v.isDominated(v.instr, u.Index()), "an operand does not dominate its use")
	}
	return true
}

// findDistantUses lists the blocks with phis, and the uses whose definition is neither above them
// in their block nor in the entry block. Debug records may name any value.
func (v *Verifier) findDistantUses(b *body) {
	v.distant, v.joins = v.distant[:0], v.joins[:0]
	v.passed = scratch.Zeroed(v.passed, len(b.nodes))
	nodes, passed := b.nodes, v.passed
	for block := b.firstBlock; block != 0; block = nodes[block].next {
		for id := *nodes[block].firstInstr(); id != 0; id = nodes[id].next {
			n := &nodes[id]
			if n.op.IsDebug() {
				continue
			}
			if n.op == OpPhi {
				if n.prev == 0 {
					v.joins = append(v.joins, block)
				} else if v.instr = b.instr(id); !v.need(nodes[n.prev].op == OpPhi, "phis must come first in their block") {
					return
				}
			}
			for k, u := range b.uses[n.operands:][:n.numOperands] {
				if int(u.value) >= len(passed) {
					continue
				}
				if home := passed[u.value]; home != everywhere && (home != block || n.op == OpPhi) && nodes[u.value].kind == KindInstr {
					v.distant = append(v.distant, n.operands+uint32(k))
				}
			}
			if passed[id] = block; block == b.firstBlock && !n.op.IsTerminator() {
				passed[id] = everywhere
			}
		}
	}
}

// everywhere stands for the block of a value that is available in all later ones.
const everywhere = ^ID(0)

// isDominated reports whether operand n of i, a distant use, has its value there or is never run.
func (v *Verifier) isDominated(i Instr, n int) bool {
	def, block := i.Operand(n).Instr(), i.Block()
	switch {
	case !v.flow.Reachable(block) || isWrapped(i, n):
		return true
	case i.Op() != OpPhi:
		return def.Block() != block && v.available(def, block)
	}
	from := Block{i.Operand(n + 1)}
	if def.Op() == OpInvoke && def.Block() == from {
		return normalTarget(def) == block || !v.flow.Reachable(from)
	}
	return v.available(def, from) || !v.flow.Reachable(from)
}

// A phiEntry is what a phi says of one predecessor.
type phiEntry struct {
	value ID
	count int32
}

func (v *Verifier) checkPhis(block Block) {
	preds := v.flow.Graph.Preds(v.flow.Number(block))
	v.edges.Clear()
	for _, pred := range preds {
		id := v.flow.Block(pred).id
		v.edges.Set(id, v.edges.Get(id)+1)
	}
	for v.instr = range block.Phis() {
		v.need(v.instr.NumIncoming() == len(preds), "a phi needs one value for each edge into its block")
		v.incoming.Clear()
		for n := range v.instr.NumIncoming() {
			x, from := v.instr.Incoming(n)
			seen := v.incoming.Get(from.id)
			v.need(seen.count < v.edges.Get(from.id), "a phi has a value for an edge that does not exist")
			v.need(seen.count == 0 || seen.value == x.id, "a phi has two values for one predecessor")
			v.incoming.Set(from.id, phiEntry{x.id, seen.count + 1})
		}
	}
}

func (v *Verifier) countEntries() {
	g, dom := &v.flow.Graph, &v.flow.Dom
	v.entries = scratch.Zeroed(v.entries, g.Len())
	for _, from := range dom.Preorder() {
		for _, to := range g.Succs(from) {
			if !dom.Dominates(to, from) {
				v.entries[to]++
			}
		}
	}
}

// isWrapped reports whether operand n of i is a value passed as metadata, which is no real use.
func isWrapped(i Instr, n int) bool {
	return i.Op().IsCall() && n < len(i.ElemType().Params()) && i.ElemType().Params()[n].kind == MetadataType
}

// available reports whether def has its value at the end of a block. An invoke has one only along
// its normal edge.
func (v *Verifier) available(def Instr, block Block) bool {
	if def.Op() != OpInvoke {
		return v.flow.Dominates(def.Block(), block)
	}
	if len(v.entries) == 0 {
		v.countEntries()
	}
	normal := normalTarget(def)
	return normal != def.Block() && v.entries[v.flow.Number(normal)] == 1 &&
		v.flow.Dominates(def.Block(), normal) && v.flow.Dominates(normal, block)
}

func normalTarget(invoke Instr) Block { return Block{invoke.Operand(invoke.NumOperands() - 3)} }
