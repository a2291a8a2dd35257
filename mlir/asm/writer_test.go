package asm_test

import (
	"strings"
	"testing"

	"github.com/sroa/sroa/mlir/asm"
)

func TestUseOfAnErasedResultIsRefused(t *testing.T) {
	source, err := asm.NewSource("in.mlir", []byte(`"a.f"() ({
%x = "a.make"() : () -> i32
"a.use"(%x) : (i32) -> ()
}) : () -> ()`))
	if err != nil {
		t.Fatal(err)
	}
	file := asm.Scan(source, source.Whole())
	unit := asm.NewUnit(file, asm.NewTable(nil))
	if _, err := unit.Parse(file.Items[0]); err != nil {
		t.Fatal(err)
	}
	unit.Top().First().Region(0).Block(0).First().Erase()
	const want = "in.mlir:2:1: this operation was erased"
	if err := unit.Append(new(asm.Output)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
