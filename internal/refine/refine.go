// Package refine tests that a transformation of LLVM IR is right: on functions from package irgen,
// its output must verify and, under package interp, refine its input.
//
// A test that calls [Test] takes the flags -functions, for how many to try, and -seed, for the
// first of them.
package refine

import (
	"flag"
	"fmt"
	"runtime/debug"
	"testing"
	"time"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/internal/irgen"
	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/llvm/ir"
)

var (
	functions = flag.Int("functions", 2000, "how many generated functions each transformation is tested on")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated function")
	failures  = flag.Int("failures", 1, "how many failures to show before a test of generated functions stops")
)

// worlds is the number of runs of each function, each with other arguments and callees.
const worlds = 4

// A Subject is a transformation under test.
type Subject struct {
	// New returns the transformation, for one goroutine. It changes a function in place.
	New func() func(*ir.Func)
	// Without are the features that its inputs must not have.
	Without irgen.Features
}

// Test runs s on as many generated functions as the flags ask for, on every core. It reports a
// failure with its seed, and with an input and output that have been shrunk.
func Test(t *testing.T, s Subject) {
	t.Helper()
	// The live heap is tiny, so by default a quarter of the time would go to collecting it.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	const batch = 100
	type result struct {
		Totals
		failed []uint64
	}
	var totals Totals
	shown := 0
	err := parallel.Ordered(t.Context(), (*functions+batch-1)/batch, 0, func() func(int, *result) error {
		c := NewChecker(s)
		return func(job int, r *result) error {
			c.Totals, r.failed = Totals{}, nil
			for n := job * batch; n < min((job+1)*batch, *functions); n++ {
				if seed := *firstSeed + uint64(n); c.Check(seed) != nil {
					r.failed = append(r.failed, seed)
				}
			}
			r.Totals = c.Totals
			return nil
		}
	}, func(_ int, r *result) error {
		totals.add(r.Totals)
		for _, seed := range r.failed {
			t.Error(NewChecker(s).Explain(seed))
			if shown++; shown == *failures {
				return fmt.Errorf("stopped at seed %d", seed)
			}
		}
		return nil
	})
	t.Logf("%d functions, %d of %d runs compared, %d of %d allocas left", totals.Functions, totals.Runs, worlds*totals.Functions, totals.AllocasLeft, totals.Allocas)
	if err != nil {
		t.Error(err)
	}
}

// Totals count what a [Checker] has seen.
type Totals struct {
	Functions            int
	Runs                 int // in which the input was well defined
	Allocas, AllocasLeft int
}

func (t *Totals) add(other Totals) {
	t.Functions += other.Functions
	t.Runs += other.Runs
	t.Allocas += other.Allocas
	t.AllocasLeft += other.AllocasLeft
}

// A Checker tests one function at a time.
type Checker struct {
	Totals
	subject   Subject
	transform func(*ir.Func)
	verifier  ir.Verifier
	machine   interp.Machine
	inputs    [worlds]interp.Trace
	output    interp.Trace
}

// NewChecker returns a checker for one goroutine.
func NewChecker(s Subject) *Checker { return &Checker{subject: s} }

// A Failure is what is wrong with the output for some input.
type Failure struct {
	Kind   string // such as "does not verify"; shrinking keeps it the same
	Detail error
}

func (f *Failure) Error() string { return fmt.Sprintf("%s: %v", f.Kind, f.Detail) }

// Check generates the function of a seed and transforms it. It returns nil if all is well.
func (c *Checker) Check(seed uint64) *Failure {
	watchdog := time.AfterFunc(time.Minute, func() { panic(fmt.Sprint("refine: no end to the work on seed ", seed)) })
	defer watchdog.Stop()
	return c.CheckFunc(irgen.Generate(seed, c.subject.Without), seed)
}

// CheckFunc transforms f, and compares it before and after in the worlds that a seed stands for.
func (c *Checker) CheckFunc(f *ir.Func, seed uint64) *Failure {
	if err := c.verifier.Func(f); err != nil {
		return &Failure{"the input does not verify", err}
	}
	c.Functions++
	c.Allocas += countAllocas(f)
	var defined [worlds]bool
	for n := range defined {
		fault := c.machine.Run(f, seed*worlds+uint64(n), interp.Input, &c.inputs[n])
		if defined[n] = fault == nil; fault != nil && fault.Unsupported {
			return &Failure{"the input cannot be run", fault}
		}
	}
	if err := c.apply(f); err != nil {
		return &Failure{"the transformation panics", err}
	}
	if err := c.verifier.Func(f); err != nil {
		return &Failure{"the output does not verify", err}
	}
	c.AllocasLeft += countAllocas(f)
	for n, ok := range defined {
		if !ok {
			continue
		}
		c.Runs++
		if fault := c.machine.Run(f, seed*worlds+uint64(n), interp.Output, &c.output); fault != nil {
			return &Failure{"only the output stops early", fault}
		}
		if err := c.output.Refines(&c.inputs[n]); err != nil {
			return &Failure{"the output does not refine the input", err}
		}
	}
	return nil
}

// apply runs the transformation. One that has panicked is not used again.
func (c *Checker) apply(f *ir.Func) (err error) {
	defer func() {
		if r := recover(); r != nil {
			c.transform, err = nil, fmt.Errorf("%v\n%s", r, debug.Stack())
		}
	}()
	if c.transform == nil {
		c.transform = c.subject.New()
	}
	c.transform(f)
	return nil
}

func countAllocas(f *ir.Func) int {
	n := 0
	for i := range f.Instrs() {
		if i.Op() == ir.OpAlloca {
			n++
		}
	}
	return n
}
