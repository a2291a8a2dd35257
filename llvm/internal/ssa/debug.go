package ssa

import (
	"slices"

	"github.com/sroa/sroa/internal/debuginfo"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A variable that lived in the alloca gets a #dbg_value at each store and phi.
type debugState struct {
	records   []recordUse
	variables []variable
	anchors   scratch.Map[ir.ID, ir.ID] // by block: what the records of its phis follow
	linked    map[ir.ID]bool            // the DIAssignIDs of the alloca and its stores
	seen      map[variableKey]bool
}

type recordUse struct {
	record  ir.ID
	operand int
}

type variable struct {
	node, expr ir.Metadata
	loc        ir.Loc
}

type variableKey struct{ node, expr, inlinedAt ir.ID }

// describe turns the records that locate variables in the alloca into p.debug.variables. Records
// of the address itself are left, to become poison.
func (p *Promoter) describe() {
	d := &p.debug
	d.variables, d.linked, d.seen = d.variables[:0], nil, nil
	room := len(d.records)
	if room > debuginfo.FewRecords {
		room = max(debuginfo.FewRecords, debuginfo.MaxRecords/max(p.describedStores(), 1))
	}
	for _, use := range slices.Backward(d.records) {
		record := p.f.Instr(use.record)
		if record.IsErased() {
			continue
		}
		place, ok := debuginfo.Locate(record, use.operand)
		if !ok || len(d.variables) >= room {
			debuginfo.Abandon(record)
			continue
		}
		expr, ok := place.InValue(p.typ)
		ok = ok && fills(p.typ, p.alloca)
		if record.Op() == ir.OpDbgAssign {
			ok = p.demote(record, ok && place.Measure(p.typ.StoreSize()) <= 8*p.typ.StoreSize())
		}
		if v := (variable{record.DebugVariable(), expr, record.Loc()}); ok && (record.Op() == ir.OpDbgDeclare || d.isNew(v)) {
			d.variables = append(d.variables, v)
		}
		record.Erase()
	}
}

func (p *Promoter) describedStores() (count int) {
	for n, a := range p.accesses {
		if p.f.Instr(a.instr).Op() == ir.OpStore && !p.overwrittenAtOnce(n) {
			count++
		}
	}
	return count
}

// isNew reports whether v has not been seen, since value and assignment records repeat their variable.
func (d *debugState) isNew(v variable) bool {
	if d.seen == nil {
		d.seen = map[variableKey]bool{}
	}
	key := variableKey{v.node.ID(), v.expr.ID(), v.loc.Location().InlinedAt.ID()}
	seen := d.seen[key]
	d.seen[key] = true
	return !seen
}

// demote keeps as a #dbg_value an assignment that no store of the alloca will describe.
// It returns described.
func (p *Promoter) demote(assign ir.Instr, described bool) bool {
	d := &p.debug
	if d.linked == nil {
		d.linked = map[ir.ID]bool{p.alloca.Attachment(ir.MDAssignID).ID(): true}
		for _, a := range p.accesses {
			d.linked[p.f.Instr(a.instr).Attachment(ir.MDAssignID).ID()] = true
		}
	}
	if id, _, _ := assign.DebugAssignment(); !described || !d.linked[id.ID()] {
		operands := []ir.Value{assign.DebugVariable().Value, assign.DebugExpression().Value}
		for n := assign.FirstDebugLocation(); n < assign.NumOperands(); n++ {
			operands = append(operands, assign.Operand(n))
		}
		var b ir.Builder
		b.Before(assign)
		b.Instr(ir.OpDbgValue, p.m.Void(), operands...).SetFlags(assign.Flags())
	}
	return described
}

// describeValue says that the variables hold v from an instruction on. Whatever they showed before
// will do for undef.
func (p *Promoter) describeValue(v ir.Value, before ir.Instr) {
	if v.IsUndef() {
		return
	}
	var b ir.Builder
	b.Before(before)
	for _, variable := range p.debug.variables {
		b.Loc = variable.loc
		b.DbgValue(v, variable.node, variable.expr)
	}
}

func (p *Promoter) describePhi(phi ir.Instr) {
	block, anchors := phi.Block(), &p.debug.anchors
	if !anchors.Has(block.ID()) {
		first := block.FirstInsertionPoint()
		if first.IsNil() {
			return
		}
		anchors.Set(block.ID(), first.Prev().ID())
	}
	p.describeValue(phi.Value, p.f.Instr(anchors.Get(block.ID())).Next())
}

// overwrittenAtOnce reports whether another store follows the one at an index in p.accesses, with no
// code between them at which a debugger could stop.
func (p *Promoter) overwrittenAtOnce(index int) bool {
	if index+1 == len(p.accesses) {
		return false
	}
	store, next := p.f.Instr(p.accesses[index].instr), p.f.Instr(p.accesses[index+1].instr)
	if next.Op() != ir.OpStore || next.Operand(0).IsUndef() {
		return false
	}
	i := store.Next()
	for n := 0; n < 8 && i != next && (i.Op().IsDebug() || i.Op() == ir.OpStore && i.Pointer().Op() == ir.OpAlloca); n++ {
		i = i.Next()
	}
	return i == next
}
