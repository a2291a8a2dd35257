package irgen_test

import (
	"testing"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/internal/irgen"
	"github.com/sroa/sroa/llvm/ir"
)

// A run with undefined behaviour tests nothing, so there must be few.
func TestFunctionsAreValidAndDefined(t *testing.T) {
	const functions = 3000
	var machine interp.Machine
	var trace interp.Trace
	faults := 0
	for seed := range uint64(functions) {
		f := irgen.Generate(seed, 0)
		if err := ir.Verify(f.Module()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if fault := machine.Run(f, seed, interp.Input, &trace); fault != nil {
			t.Logf("seed %d: %v", seed, fault)
			faults++
		}
	}
	if faults > functions/100 {
		t.Errorf("%d of %d functions stop early", faults, functions)
	}
}
