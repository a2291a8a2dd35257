package sroa

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/split"
	"github.com/sroa/sroa/remark"
)

// An explainer turns the decisions of the last sroa pass of a pipeline into remarks, which outlive
// the function's body. It decides nothing itself. It is for one goroutine.
type explainer struct {
	detail Detail
	done   map[*ir.Func]explanation

	// What is known of the function in hand.
	pass   *split.Pass // nil until one has run
	before snapshot    // taken only for Plans
	kept   map[ir.ID]split.Kept
	text   describer
}

type explanation struct {
	slots    []remark.Slot
	function *remark.Function
}

// A snapshot is a function as text, with its allocas.
type snapshot struct {
	listing
	allocas []remark.Alloca
	index   map[ir.ID]int // into allocas
}

func newExplainer(detail Detail) *explainer {
	return &explainer{detail: detail, done: map[*ir.Func]explanation{}, kept: map[ir.ID]split.Kept{}}
}

// restart forgets earlier decisions about f, and takes it as it is now for the input.
func (e *explainer) restart(f *ir.Func) {
	e.pass = nil
	if e.detail >= Plans {
		e.before = e.snapshot(f)
	}
}

// split runs a pass whose decisions are to be explained.
func (e *explainer) split(p *split.Pass, f *ir.Func) {
	e.restart(f)
	p.Run(f)
	e.pass = p
}

func allocas(f *ir.Func) (list []ir.Instr) {
	for i := range f.Instrs() {
		if i.Op() == ir.OpAlloca {
			list = append(list, i)
		}
	}
	return list
}

func (e *explainer) snapshot(f *ir.Func) snapshot {
	list := allocas(f)
	if len(list) == 0 {
		return snapshot{}
	}
	e.text.start(f)
	s := snapshot{listing: e.text.listing(f), index: map[ir.ID]int{}}
	for n, alloca := range list {
		s.index[alloca.ID()] = n
		v := variableIn(alloca)
		s.allocas = append(s.allocas, remark.Alloca{
			Name: e.text.name(alloca), Variable: v.name, Position: v.position,
			Size: allocatedSize(alloca), Line: s.lineOf[alloca.ID()],
		})
	}
	return s
}

// finish explains every alloca that f has after the last pass.
func (e *explainer) finish(f *ir.Func, optNone bool) {
	clear(e.kept)
	if e.pass != nil {
		for _, k := range e.pass.Kept() {
			e.kept[k.Alloca.ID()] = k
		}
	}
	unseen := remark.NotAttempted
	if optNone {
		unseen = remark.OptNone
	}
	left := allocas(f)
	done := explanation{slots: make([]remark.Slot, len(left))}
	if len(left) > 0 {
		e.text.start(f)
	}
	for n, alloca := range left {
		k, ok := e.kept[alloca.ID()]
		if !ok {
			k.Cause = unseen
		}
		if k.Blame.IsNil() || k.Blame.IsErased() {
			k.Blame = alloca
		}
		done.slots[n] = e.text.slot(alloca, k.Cause, k.Blame)
	}
	if e.detail >= Plans {
		done.function = e.function(f, left, done.slots)
	}
	if len(left) > 0 || done.function != nil {
		e.done[f] = done
	}
}

// function joins the pass's plans to the text of f before and after it.
func (e *explainer) function(f *ir.Func, left []ir.Instr, slots []remark.Slot) *remark.Function {
	var plans []split.Plan
	if e.pass != nil {
		plans = e.pass.Plans()
	}
	before := e.before
	if len(before.allocas) == 0 {
		return nil
	}
	e.text.start(f)
	for _, plan := range plans {
		if n, ok := before.index[plan.Alloca]; ok {
			e.addPlan(&before.allocas[n], plan)
		}
	}
	after := e.text.listing(f)
	for n, alloca := range left {
		origin, blame := alloca.ID(), alloca.ID()
		if k, ok := e.kept[origin]; ok && 0 <= k.Plan && k.Plan < len(plans) {
			origin, blame = plans[k.Plan].Alloca, k.Blame.ID()
		}
		at, ok := before.index[origin]
		if !ok { // made by a later pass
			at = len(before.allocas)
			s := slots[n]
			before.allocas = append(before.allocas, remark.Alloca{Name: s.Name, Variable: s.Variable, Position: s.Position, Size: s.Size})
		}
		a := &before.allocas[at]
		a.Kept = append(a.Kept, remark.Piece{Slot: slots[n], Line: after.lineOf[alloca.ID()], BlameLine: after.lineOf[blame]})
	}
	return &remark.Function{Name: e.text.symbol, Before: before.lines, After: after.lines, Allocas: before.allocas}
}

func (e *explainer) addPlan(a *remark.Alloca, plan split.Plan) {
	a.Slices = slices.Grow(a.Slices, len(plan.Slices))
	for _, s := range plan.Slices {
		a.Slices = append(a.Slices, remark.Slice{
			Begin: s.Begin, End: s.End, Op: s.Op, Line: e.before.lineOf[s.User],
			Splittable: s.Splittable, Blocking: s.Blocking,
		})
	}
	for _, p := range plan.Partitions {
		partition := remark.Partition{Begin: p.Begin, End: p.End, Cause: p.Cause}
		if p.Type != nil {
			partition.Type = e.text.printer.Type(p.Type)
		}
		a.Partitions = append(a.Partitions, partition)
	}
}
