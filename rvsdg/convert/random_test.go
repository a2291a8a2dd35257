package convert_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/refine"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/promote"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/convert"
)

var graphs = flag.Uint64("graphs", 400, "how many random control-flow graphs to try")

// randomFlow returns a function whose blocks branch anywhere, as a pseudo-random sequence decides.
// Its variables are allocas, for mem2reg to make phis of.
func randomFlow(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	blocks, reach, back := 2+r.IntN(1<<r.IntN(8)), 1+r.IntN(1<<r.IntN(7)), r.IntN(4)
	var text strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	add("define i32 @f(i32 noundef %%x, ptr noundef %%out) {\n%%dice = alloca i32\nstore i32 %%x, ptr %%dice")
	const variables = 4
	for v := range variables {
		add("%%v%d = alloca i32\nstore i32 %d, ptr %%v%d", v, v, v)
	}
	add("br label %%b0")
	for b := range blocks {
		target := func() string {
			if r.IntN(12) < back {
				return fmt.Sprintf("label %%b%d", max(b-r.IntN(reach), 0))
			}
			return fmt.Sprintf("label %%b%d", min(b+1+r.IntN(reach), blocks))
		}
		next := fmt.Sprintf("label %%b%d", b+1)
		add("b%d:", b)
		if r.IntN(3) > 0 {
			add("%%l%d = load i32, ptr %%v%d\n%%m%[1]d = mul i32 %%l%[1]d, %[3]d\nstore i32 %%m%[1]d, ptr %%v%[4]d", b, r.IntN(variables), 3+2*b, r.IntN(variables))
			if r.IntN(2) == 0 {
				add("store volatile i32 %%m%d, ptr %%out", b)
			}
		}
		kind := r.IntN(12)
		if kind < 3 {
			add("br %s", []string{next, target()}[r.IntN(2)])
			continue
		}
		add("%%d%d = load i32, ptr %%dice\n%%e%[1]d = mul i32 %%d%[1]d, 1664525\n%%f%[1]d = add i32 %%e%[1]d, 1013904223\nstore i32 %%f%[1]d, ptr %%dice", b)
		switch {
		case kind < 10:
			add("%%c%d = icmp slt i32 %%f%[1]d, %d\nbr i1 %%c%[1]d, %[3]s, %s", b, r.IntN(2)*2000000000, next, target())
		case kind == 10 || r.IntN(3) > 0:
			add("%%s%d = lshr i32 %%f%[1]d, 29\nswitch i32 %%s%[1]d, %s [", b, next)
			for c := range r.IntN(6) {
				add("i32 %d, %s", c, target())
			}
			add("]")
		default:
			add("ret i32 %%f%d", b)
		}
	}
	add("b%d:\n%%r = load i32, ptr %%v0\nret i32 %%r\n}", blocks)
	return text.String()
}

// roundTrip returns a conversion there and back that changes the graph on the way, if change is not nil.
func roundTrip(change func(lambda rvsdg.Node)) func(*ir.Func) {
	var c convert.Converter
	var g rvsdg.Graph
	return func(f *ir.Func) {
		lambda, err := c.ToGraph(&g, f)
		if err == nil {
			if change != nil {
				change(lambda)
			}
			err = g.Check()
		}
		if err != nil {
			panic(err)
		}
		c.ToFunc(lambda)
	}
}

// testRandomFlow returns how many functions have gained a switch, which is how an auxiliary
// predicate that is left looks.
func testRandomFlow(t *testing.T, change func(rvsdg.Node)) (grown int) {
	checker := refine.NewChecker(refine.Subject{New: func() func(*ir.Func) { return roundTrip(change) }})
	var mem2reg promote.Pass
	for seed := range *graphs {
		f := parse(t, randomFlow(seed)).Lookup("f").Func()
		if seed%4 > 0 {
			mem2reg.Run(f)
		}
		switches := map[ir.ID]bool{}
		for i := range f.Instrs() {
			if i.Op() == ir.OpSwitch {
				switches[i.Operand(0).ID()] = true
			}
		}
		if failure := checker.CheckFunc(f, seed); failure != nil {
			t.Fatalf("seed %d: %v", seed, failure)
		}
		for i := range f.Instrs() {
			if i.Op() == ir.OpSwitch && !switches[i.Operand(0).ID()] {
				grown++
				break
			}
		}
	}
	if checker.Runs < checker.Functions {
		t.Errorf("only %d runs of %d functions could be compared", checker.Runs, checker.Functions)
	}
	return grown
}

func TestRandomFlowComesBackWithoutAuxiliaryBranches(t *testing.T) {
	if grown := testRandomFlow(t, nil); grown > 0 {
		t.Errorf("%d functions have gained a branch", grown)
	}
}

// A node in the empty region of a guard makes its predicate one that has to be computed.
func TestRandomFlowWithPredicatesThatStay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	grown := testRandomFlow(t, func(lambda rvsdg.Node) {
		lambda.Subregion(0).Walk(rvsdg.Visitor{Enter: func(region rvsdg.Region) {
			if region.First().IsNil() && r.IntN(2) == 0 {
				region.AtEnd().Merge()
			}
		}})
	})
	if grown == 0 {
		t.Error("no predicate has stayed")
	}
}
