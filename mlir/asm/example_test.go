package asm_test

import (
	"fmt"
	"log"

	"github.com/sroa/sroa/mlir/asm"
)

// This teaches the reader a few operations, and rewrites each doubling as a sum.
func Example() {
	table := asm.NewTable([]asm.Syntax{
		{Prefix: "toy.", Names: "func", Format: "$symbol $signature $region", Isolated: true},
		{Prefix: "toy.", Names: "double add", Format: "%* $dict : $type=r*"},
		{Prefix: "toy.", Names: "return", Format: "$values", Terminator: true},
	})
	source, err := asm.NewSource("toy.mlir", []byte(`
toy.func @f(%x: f64) {
  %y = toy.double %x : f64 loc("toy.src":1:5)
  toy.return %y : f64
}`))
	if err != nil {
		log.Fatal(err)
	}
	file := asm.Scan(source, source.Whole())
	unit := asm.NewUnit(file, table)
	if _, err := unit.Parse(file.Items[0]); err != nil {
		log.Fatal(err)
	}
	for op := range unit.Top().First().Region(0).Block(0).Ops() {
		if op.Name() == "toy.double" {
			x := op.Operand(0)
			sum := unit.Build(op, op, "toy.add %, % : "+x.Type().Text, x, x)
			op.Result(0).ReplaceWith(sum.Result(0))
			op.Erase()
		}
	}
	var text asm.Output
	if err := unit.Append(&text); err != nil {
		log.Fatal(err)
	}
	fmt.Print(&text)
	// Output:
	// toy.func @f(%x: f64) {
	//   %0 = toy.add %x, %x : f64 loc("toy.src":1:5)
	//   toy.return %0 : f64
	// }
}
