package convert_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/convert"
)

// This pass replaces x + 0 by x.
func ExampleConverter() {
	m, err := asm.Parse(context.Background(), "f.ll", []byte(`
define i32 @f(i32 %x) {
  %same = add i32 %x, 0
  %square = mul nsw i32 %same, %same
  ret i32 %square
}`), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	f := m.Lookup("f").Func()

	var c convert.Converter
	var g rvsdg.Graph
	lambda, err := c.ToGraph(&g, f)
	if err != nil {
		log.Fatal(err)
	}
	g.Root().Walk(rvsdg.Visitor{Node: func(n rvsdg.Node) {
		if i := n.Instr(); i.Op() == ir.OpAdd && n.Input(1).Origin().Const() == m.Zero(i.Type()) {
			n.Output(0).Divert(n.Input(0).Origin())
		}
	}})
	g.Prune()
	c.ToFunc(lambda)

	fmt.Print(asm.NewPrinter(m).Func(f))
	// Output:
	// define i32 @f(i32 %x) {
	//   %square = mul nsw i32 %x, %x
	//   ret i32 %square
	// }
}
