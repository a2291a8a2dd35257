package analysis_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

// Inserting at one place uses up the gap there, and moving an instruction makes its ID no guide.
func TestOrderSurvivesEdits(t *testing.T) {
	for _, moves := range []bool{false, true} {
		m, err := asm.Parse(t.Context(), "in.ll", []byte("define void @f() { %a = alloca i8 %b = alloca i8 ret void }"), asm.Options{})
		if err != nil {
			t.Fatal(err)
		}
		f, random := m.Lookup("f").Func(), rand.New(rand.NewPCG(1, 2))
		var cache analysis.Cache
		ids := cache.Reset(f, nil, nil)
		for range 100 {
			var b ir.Builder
			b.Before(f.Entry().Last())
			ids = append(ids, b.Freeze(m.ConstBool(true)).ID())
			if i := f.Instr(ids[random.IntN(len(ids))]); moves {
				i.Detach()
				f.Entry().Prepend(i)
				cache.Moved(i)
			}
			for i := f.Entry().First(); !i.Next().IsNil(); i = i.Next() {
				if !cache.Dominates(i, i.Next()) || cache.Dominates(i.Next(), i) {
					t.Fatalf("moves=%v: out of order after %d insertions", moves, len(ids)-2)
				}
			}
		}
	}
}
