package rvsdg_test

import (
	"log"
	"os"

	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// This builds a function that returns x or its square, as a predicate says.
func Example() {
	m := ir.NewModule()
	i32 := m.Int(32)
	f := m.NewFunc("choose", m.Signature(i32, i32))

	var g rvsdg.Graph
	lambda := g.Root().AtEnd().Lambda(f)
	body := lambda.Subregion(0)
	x := body.AddArgument(rvsdg.Value(i32))
	x.SetSource(f.Arg(0))

	gamma := body.AtEnd().Gamma(g.Alternative(1), 2)
	result := gamma.AddExit(rvsdg.Value(i32))
	plain, squared := gamma.Subregion(0), gamma.Subregion(1)
	plain.Define(result, plain.Route(x))
	mul := f.NewInstr(ir.OpMul, i32, m.Poison(i32), m.Poison(i32)) // only the types of the operands matter
	squared.Define(result, squared.AtEnd().Instr(mul, squared.Route(x), squared.Route(x)).Output(0))

	body.AddResult(result)
	body.AddResult(body.AddArgument(rvsdg.IO))
	body.AddResult(body.AddArgument(rvsdg.Memory))
	g.Root().AddResult(lambda.Output(0))
	if err := g.Check(); err != nil {
		log.Fatal(err)
	}
	if err := g.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// v1: ptr = lambda @choose
	//   region (v2: i32, io1, m1)
	//     v3: i32 = gamma #1
	//       region 0 (v4 <- v2)
	//       yield v3 <- v4
	//       region 1 (v5 <- v2)
	//         v6: i32 = mul v5, v5
	//       yield v3 <- v6
	//   yield v3, io1, m1
	// export v1
}
