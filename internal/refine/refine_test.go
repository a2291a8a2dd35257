package refine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/refine"
	"github.com/sroa/sroa/llvm/ir"
)

// Each of these breaks every instruction that it can. The checker must notice, and shrink the input.
func TestCatchesWrongTransformations(t *testing.T) {
	for _, c := range []struct {
		name, want string
		damage     func(ir.Instr)
	}{
		{"undef becomes poison", "does not refine", func(i ir.Instr) {
			if i.Op() == ir.OpStore && i.Operand(0).IsUndef() {
				i.SetOperand(0, i.Module().Poison(i.Operand(0).Type()))
			}
		}},
		{"volatile is lost", "does not refine", func(i ir.Instr) { i.SetFlags(i.Flags() &^ ir.Volatile) }},
		{"alignment is lost", "more alignment", func(i ir.Instr) {
			if i.Op() == ir.OpAlloca {
				i.SetAlign(1)
			}
		}},
		{"a definition moves down", "does not dominate", func(i ir.Instr) {
			if last := i.Block().Last(); i.Op() == ir.OpLoad {
				i.Detach()
				i.InsertBefore(last)
			}
		}},
		{"a crash", "panics", func(i ir.Instr) { i.Operand(3) }},
	} {
		checker := refine.NewChecker(refine.Subject{New: func() func(*ir.Func) {
			return func(f *ir.Func) {
				for _, i := range slices.Collect(f.Instrs()) {
					c.damage(i)
				}
			}
		}})
		seed := uint64(0)
		for ; checker.Check(seed) == nil; seed++ {
			if seed == 2000 {
				t.Fatalf("%s: not caught", c.name)
			}
		}
		report := checker.Explain(seed)
		_, input, _ := strings.Cut(report, "\ndefine ")
		body, _, _ := strings.Cut(input, "\n}")
		if !strings.Contains(report, c.want) || body == "" || strings.Count(body, "\n") > 12 {
			t.Errorf("%s: want %q and a short input, got\n%s", c.name, c.want, report)
		}
	}
}
