package refine_test

import (
	"slices"
	"testing"

	"github.com/sroa/sroa/internal/refine"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/promote"
	"github.com/sroa/sroa/llvm/split"
)

func sroa(opts split.Options) refine.Subject {
	return refine.Subject{New: func() func(*ir.Func) { return split.New(opts).Run }}
}

func TestSROA(t *testing.T) { refine.Test(t, sroa(split.Options{})) }

func TestSkipPromotion(t *testing.T) { refine.Test(t, sroa(split.Options{SkipPromotion: true})) }

func TestPreserveCFG(t *testing.T) {
	edges := func(f *ir.Func) (list []ir.Block) {
		for block := range f.Blocks() {
			list = slices.AppendSeq(append(list, block), block.Succs())
		}
		return list
	}
	refine.Test(t, refine.Subject{New: func() func(*ir.Func) {
		pass := split.New(split.Options{PreserveCFG: true, Explain: true})
		return func(f *ir.Func) {
			before := edges(f)
			if pass.Run(f); !slices.Equal(before, edges(f)) {
				panic("the control-flow graph has changed")
			}
		}
	}})
}

func TestMem2Reg(t *testing.T) {
	refine.Test(t, refine.Subject{New: func() func(*ir.Func) { return new(promote.Pass).Run }})
}

// The second run sees shapes that only the first can make.
func TestTwice(t *testing.T) {
	refine.Test(t, refine.Subject{New: func() func(*ir.Func) {
		first, second := split.New(split.Options{SkipPromotion: true}), split.New(split.Options{})
		return func(f *ir.Func) {
			first.Run(f)
			second.Run(f)
		}
	}})
}
