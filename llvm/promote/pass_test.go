package promote_test

import (
	"fmt"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/internal/passtest"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/promote"
)

func TestGolden(t *testing.T) {
	var pass promote.Pass
	passtest.Golden(t, func(_ string, f *ir.Func) { pass.Run(f) })
}

func ExamplePass() {
	m := ir.NewModule()
	i32 := m.Int(32)
	f := m.NewFunc("identity", m.Signature(i32, i32))
	b := ir.NewBuilder(f.NewBlock("entry"))
	slot := b.Alloca(i32)
	b.Store(f.Arg(0), slot)
	b.Ret(b.Load(i32, slot))

	var pass promote.Pass
	pass.Run(f)
	fmt.Print(asm.NewPrinter(m).Func(f))
	// Output:
	// define i32 @identity(i32 %0) {
	// entry:
	//   ret i32 %0
	// }
}
