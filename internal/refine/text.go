package refine

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

func moduleText(m *ir.Module) string { return funcText(m.Lookup("f").Func()) }

func funcText(f *ir.Func) string {
	var b strings.Builder
	for i := range f.Instrs() {
		fmt.Fprintln(&b, i.ID(), i.Op())
	}
	return b.String()
}
