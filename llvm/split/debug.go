package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/debuginfo"
	"github.com/sroa/sroa/llvm/ir"
)

// An assignment is the part of a tracked assignment that falls in one partition.
type assignment struct {
	id    ir.Metadata
	value ir.Value // what is stored, if one store does it
}

type assignmentKey struct{ id, alloca ir.ID }

// assignment returns the part of an assignment that falls in a partition. Only memory needs a
// new DIAssignID for it: in a promoted partition the link just tells promotion which records it replaces.
func (p *Pass) assignment(id ir.Metadata, part *partition) assignment {
	a, ok := p.assignments[assignmentKey{id.ID(), part.alloca.ID()}]
	if !ok {
		if a.id = id; part.stays() {
			a.id = p.m.NewNode(&ir.Node{Kind: "DIAssignID", Distinct: true})
		}
		p.setAssignment(id, part, a)
	}
	return a
}

func (p *Pass) setAssignment(id ir.Metadata, part *partition, a assignment) {
	p.assignments[assignmentKey{id.ID(), part.alloca.ID()}] = a
}

// relink makes a write to a partition part of the assignment that origin was.
func (p *Pass) relink(write, origin ir.Instr, part *partition) {
	id := origin.Attachment(ir.MDAssignID)
	if id.IsNil() {
		return
	}
	a := p.assignment(id, part)
	write.SetAttachment(ir.MDAssignID, a.id)
	if write.Op() == ir.OpStore {
		a.value = write.Operand(0)
		p.setAssignment(id, part, a)
	}
}

// rewriteRecords replaces each debug record of the alloca by one for each partition that holds a
// fragment of its variable.
func (p *Pass) rewriteRecords() {
	s := &p.slicing
	for n := range p.partitioner.list {
		if part := &p.partitioner.list[n]; !part.alloca.IsNil() {
			p.relink(part.alloca, s.alloca, part)
		}
	}
	room := debuginfo.MaxRecords + len(p.partitioner.list)
	for _, u := range slices.Backward(s.records) {
		record := p.f.Instr(u.user)
		if record.IsErased() {
			continue
		}
		place, ok := debuginfo.Locate(record, int(u.operand))
		if !ok {
			p.rewriteAddressRecord(record, u)
			continue
		}
		place.Offset += u.offset
		bits := place.Measure(s.size)
		parts := p.partitioner.overlapping(uint64(max(place.Offset, 0)), uint64(max(place.Offset+int64(bits+7)/8, 0)))
		if len(parts) > 1 {
			if room -= len(parts); room < 0 && len(parts) > debuginfo.FewRecords {
				debuginfo.Abandon(record)
				continue
			}
		}
		for n := range parts {
			if part := &parts[n]; !part.alloca.IsNil() {
				if fragment, whole, ok := place.Narrow(bits, part.begin, part.end); ok {
					p.addRecord(record, &fragment, whole, part)
				}
			}
		}
		record.Erase()
	}
}

// rewriteAddressRecord handles a record whose variable is the address itself.
func (p *Pass) rewriteAddressRecord(record ir.Instr, u use) {
	parts := p.partitioner.overlapping(uint64(u.offset), uint64(u.offset)+1)
	switch {
	case record.Op() == ir.OpDbgDeclare:
		record.Erase()
	case len(parts) == 1 && parts[0].stays() && parts[0].begin == uint64(u.offset) && len(record.DebugExpression().Node().Ops) == 0:
		record.SetOperand(int(u.operand), parts[0].alloca.Value)
	}
}

func (p *Pass) addRecord(like ir.Instr, place *debuginfo.Place, whole bool, part *partition) {
	variable := like.DebugVariable().Value
	if like.Op() != ir.OpDbgAssign {
		p.f.Clone(like, variable, place.InMemory(like.Op()).Value, part.alloca.Value).InsertBefore(like)
		return
	}
	id, _, _ := like.DebugAssignment()
	a := p.assignment(id, part)
	operands := []ir.Value{variable, like.DebugExpression().Value, a.id.Value, part.alloca.Value, place.Address().Value}
	flags := like.Flags()
	if whole {
		for n := like.FirstDebugLocation(); n < like.NumOperands(); n++ {
			operands = append(operands, like.Operand(n))
		}
	} else {
		if a.value.IsNil() || a.value.Type().Bits() != place.Measure(part.size()) {
			a.value = p.m.Poison(p.m.Int(1))
		}
		operands[1], flags = place.Fragment().Value, 0
		operands = append(operands, a.value)
	}
	record := p.f.Clone(like, operands...)
	record.SetFlags(flags)
	record.InsertBefore(like)
}

// moveRecords places the variables of the alloca at hand at an offset in another.
func (p *Pass) moveRecords(host ir.Instr, offset uint64) {
	for _, u := range p.slicing.records {
		record := p.f.Instr(u.user)
		place, ok := debuginfo.Locate(record, int(u.operand))
		if place.Offset += u.offset + int64(offset); !ok || place.Offset < 0 {
			continue
		}
		record.SetOperand(int(u.operand), host.Value)
		if record.Op() == ir.OpDbgAssign {
			id, _, _ := record.DebugAssignment()
			record.SetDebugAssignment(id, host.Value, place.Address())
		} else {
			record.SetDebugExpression(place.InMemory(record.Op()))
		}
	}
}

// hideWhenChanged ends the location of a variable that was forwarded to the source of a copy,
// before the source may change or at the end of the copy's block.
func (p *Pass) hideWhenChanged(origin, record ir.Instr, fragment ir.Metadata) {
	object, i := analysis.Object(origin.Operand(1)), origin.Next()
	for n := 0; n < maxScan && !i.Op().IsTerminator() && !mayWrite(i, object); n++ {
		i = i.Next()
	}
	p.Before(i)
	p.Loc = record.Loc()
	p.DbgValue(p.m.Poison(object.Type()), record.DebugVariable(), fragment)
}
