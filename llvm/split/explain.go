package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// Kept returns every alloca that the last Run left, in order, if Options.Explain is set.
func (p *Pass) Kept() []Kept { return p.kept }

// Plans returns what the last Run decided for each alloca of its input, if Options.Explain is set.
func (p *Pass) Plans() []Plan { return p.plans }

func (p *Pass) startPlans() {
	p.plans = make([]Plan, len(p.allocas))
	for n, id := range p.allocas {
		p.plans[n] = Plan{Alloca: id, Size: -1}
		if size, known := analysis.AllocaSize(p.f.Instr(id)); known {
			p.plans[n].Size = int64(size)
		}
		p.slots.Set(id, slot{plan: int32(n)})
	}
}

// replan empties the plan of an alloca for a newer decision. It returns nil for a new alloca.
func (p *Pass) replan(alloca ir.Instr) *Plan {
	plan := &p.plans[p.slots.Get(alloca.ID()).plan]
	if plan.Alloca != alloca.ID() {
		return nil
	}
	plan.Slices, plan.Partitions = plan.Slices[:0], plan.Partitions[:0]
	return plan
}

func (p *Pass) planWhole(alloca ir.Instr, t *ir.Type) {
	plan := p.replan(alloca)
	if plan == nil {
		return
	}
	size := uint64(max(plan.Size, 0))
	for u := range alloca.Uses() {
		if op := u.User().Op(); op == ir.OpLoad || op == ir.OpStore {
			plan.Slices = append(plan.Slices, Slice{End: size, User: u.User().ID(), Op: op.String()})
		}
	}
	if t == nil {
		t = alloca.ElemType()
	}
	plan.Partitions = append(plan.Partitions, Partition{End: size, Type: t})
}

func (p *Pass) planKept(why obstacle) {
	s := &p.slicing
	plan := p.replan(s.alloca)
	if plan == nil {
		return
	}
	size := uint64(max(plan.Size, 0))
	p.planSlices(plan)
	for _, e := range s.exposures {
		plan.Slices = append(plan.Slices, Slice{End: size, User: e.user, Op: p.f.Instr(e.user).Op().String(), Blocking: true})
	}
	for _, u := range s.compares {
		plan.Slices = append(plan.Slices, Slice{End: size, User: u.user, Op: ir.OpICmp.String(), Blocking: true})
	}
	plan.Partitions = append(plan.Partitions, Partition{End: size, Type: s.alloca.ElemType(), Cause: why.cause})
}

func (p *Pass) planSplit() {
	plan := p.replan(p.slicing.alloca)
	if plan == nil {
		return
	}
	p.planSlices(plan)
	for _, part := range p.partitioner.list {
		shown := Partition{Begin: part.begin, End: part.end, Type: part.typ}
		if part.typ == nil {
			shown.Type = p.m.Array(part.size(), p.m.Int(8))
		}
		if part.stays() {
			shown.Cause = part.cause
		}
		plan.Partitions = append(plan.Partitions, shown)
	}
}

func (p *Pass) planSlices(plan *Plan) {
	for _, sl := range p.slicing.slices {
		user := p.f.Instr(sl.user)
		op := user.Op().String()
		switch {
		case sl.kind == fill || sl.kind == erase:
			op = "memset"
		case sl.kind.isCopy() && user.Intrinsic() == ir.Memmove:
			op = "memmove"
		case sl.kind.isCopy():
			op = "memcpy"
		}
		pinned := sl.pin != remark.None
		splittable := !pinned && (!sl.kind.typed() || !holdsTogether(analysis.AccessType(user), sl.kind))
		plan.Slices = append(plan.Slices, Slice{sl.begin, sl.end, sl.user, op, splittable, pinned})
	}
}

// planDissolved records that an alloca has gone into the other side of a copy.
func (p *Pass) planDissolved(alloca ir.Instr) {
	if plan := p.replan(alloca); plan != nil {
		p.planSlices(plan)
		plan.Partitions = append(plan.Partitions, Partition{End: p.slicing.size, Type: alloca.ElemType()})
	}
}

func (p *Pass) listKept() {
	for i := range p.f.Instrs() {
		if i.Op() != ir.OpAlloca {
			continue
		}
		s := p.slots.Get(i.ID())
		blame := i
		if s.blame != 0 && !p.f.Instr(s.blame).IsErased() {
			blame = p.f.Instr(s.blame)
		}
		p.kept = append(p.kept, Kept{i, s.cause, blame, int(s.plan)})
	}
}
