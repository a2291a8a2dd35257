package refine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sroa/sroa/internal/irgen"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

// An edit simplifies one instruction. Generation is repeatable, so a smaller input is a seed and a
// list of edits, and functions need never be copied.
type edit struct {
	instr ir.ID
	// choice picks the only target left to a terminator, or the operand that replaces another
	// instruction. Below zero, that is removed and its uses become zero.
	choice int
}

// Explain shrinks the function of a seed that fails, and describes the failure.
func (c *Checker) Explain(seed uint64) string {
	failure := c.Check(seed)
	if failure == nil {
		return fmt.Sprintf("-seed %d fails only after other functions: the transformation keeps state between them", seed)
	}
	watchdog := time.AfterFunc(5*time.Minute, func() { panic(fmt.Sprint("refine: no end to shrinking seed ", seed)) })
	defer watchdog.Stop()
	var edits []edit
	build := func(edits []edit) *ir.Func {
		f := irgen.Generate(seed, c.subject.Without)
		for _, e := range edits {
			e.apply(f)
		}
		return f
	}
	for before := -1; len(edits) > before; {
		before = len(edits)
		for _, e := range candidates(build(edits)) {
			f := build(edits)
			if !e.apply(f) {
				continue
			}
			if again := c.CheckFunc(f, seed); again != nil && again.Kind == failure.Kind {
				edits, failure = append(edits, e), again
			}
		}
	}
	f := build(edits)
	var report strings.Builder
	fmt.Fprintf(&report, "-seed %d: %v\n; input\n", seed, failure)
	if err := asm.Write(context.Background(), &report, f.Module(), ir.WriteOptions{Jobs: 1}); err != nil {
		return fmt.Sprint(&report, err)
	}
	if c.apply(f) == nil {
		report.WriteString("; output\n" + asm.NewPrinter(f.Module()).Func(f))
	}
	return report.String()
}

// candidates lists the edits to try: branches first, as they remove most, and uses before definitions.
func candidates(f *ir.Func) []edit {
	var branches, others []edit
	for i := range f.Instrs() {
		for n, v := range i.Operands() {
			switch {
			case i.Op().IsTerminator() && i.NumOperands() > 1 && v.Kind() == ir.KindBlock, i.Op() == ir.OpBr && isOnlyWayIn(i, v.AsBlock()):
				branches = append(branches, edit{i.ID(), n})
			case v.Type() == i.Type() && v != i.Value:
				others = append(others, edit{i.ID(), n})
			}
		}
		if !i.Op().IsTerminator() {
			others = append(others, edit{i.ID(), -1})
		}
	}
	slices.Reverse(others)
	return append(branches, others...)
}

func isOnlyWayIn(jump ir.Instr, to ir.Block) bool {
	return !to.IsNil() && to != jump.Block() && to.First().Op() != ir.OpPhi && len(slices.Collect(to.Preds())) == 1
}

// apply makes the edit, and reports whether it still meant anything. The result may not be valid.
func (e edit) apply(f *ir.Func) bool {
	i := f.Instr(e.instr)
	switch {
	case i.IsErased() || e.choice >= i.NumOperands():
		return false
	case i.Op().IsTerminator():
		return redirect(i, i.Operand(e.choice).AsBlock())
	case e.choice >= 0:
		i.ReplaceAllUses(i.Operand(e.choice))
	case i.HasUses():
		i.ReplaceAllUses(f.Module().Zero(i.Type()))
	}
	i.Erase()
	return true
}

// redirect leaves a terminator one target, or merges the target of a plain jump into its block.
func redirect(last ir.Instr, to ir.Block) bool {
	from := last.Block()
	if last.NumOperands() == 1 {
		if !isOnlyWayIn(last, to) {
			return false
		}
		last.Erase()
		for i := range to.Instrs() {
			i.Detach()
			from.Append(i)
		}
		to.ReplaceAllUses(from.Value)
		to.Erase()
		return true
	}
	targets := slices.Collect(from.Succs())
	last.Erase()
	ir.NewBuilder(from).Br(to)
	kept := slices.Index(targets, to)
	dropEdges(from, slices.Delete(targets, kept, kept+1))
	return true
}

// dropEdges updates phis for edges that are gone, and erases the blocks that then have none.
func dropEdges(from ir.Block, targets []ir.Block) {
	for _, to := range targets {
		for phi := range to.Phis() {
			for n, end := 0, phi.NumOperands(); n < end; n += 2 {
				if phi.Operand(n+1) == from.Value {
					phi.SetOperand(n, phi.Operand(end-2))
					phi.SetOperand(n+1, phi.Operand(end-1))
					phi.Truncate(end - 2)
					break
				}
			}
		}
	}
	for _, to := range targets {
		if to.Kind() == ir.KindBlock && len(slices.Collect(to.Preds())) == 0 {
			after := slices.Collect(to.Succs())
			to.Erase()
			dropEdges(to, after)
		}
	}
}
