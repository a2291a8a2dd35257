package aggregate_test

import (
	"testing"

	"github.com/sroa/sroa/internal/irgen"
	"github.com/sroa/sroa/internal/refine"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/promote"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/aggregate"
	"github.com/sroa/sroa/rvsdg/convert"
)

// checked is Pass.Run with the graph checked at each step.
func checked(split bool) func(*ir.Func) error {
	var (
		c convert.Converter
		g rvsdg.Graph
		p aggregate.Pass
	)
	return func(f *ir.Func) error {
		lambda, err := c.ToGraph(&g, f)
		if err == nil {
			err = g.Check()
		}
		if err == nil && split {
			p.Split(lambda)
			err = g.Check()
		}
		if err == nil {
			c.ToFunc(lambda)
		}
		return err
	}
}

func testGenerated(t *testing.T, split, promoted bool) {
	refine.Test(t, refine.Subject{Without: irgen.Invokes, New: func() func(*ir.Func) {
		run := checked(split)
		var mem2reg promote.Pass
		return func(f *ir.Func) {
			if promoted {
				mem2reg.Run(f)
			}
			if err := run(f); err != nil {
				panic(err)
			}
			if promoted {
				mem2reg.Run(f)
			}
		}
	}})
}

func TestGeneratedRoundTrip(t *testing.T)     { testGenerated(t, false, false) }
func TestGeneratedSplit(t *testing.T)         { testGenerated(t, true, false) }
func TestGeneratedSplitPromoted(t *testing.T) { testGenerated(t, true, true) }
