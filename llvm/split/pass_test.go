package split_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/internal/passtest"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/split"
	"github.com/sroa/sroa/remark"
)

// Asking for reasons must not change the output, and must give one for every alloca that is left.
func TestGolden(t *testing.T) {
	for _, explain := range []bool{false, true} {
		passtest.Golden(t, func(path string, f *ir.Func) {
			pass := split.New(split.Options{PreserveCFG: strings.Contains(path, "preserve-cfg"), Explain: explain})
			pass.Run(f)
			for _, kept := range pass.Kept() {
				if kept.Cause == remark.None {
					t.Errorf("%s: no cause for %%%s", path, kept.Alloca.Name())
				}
			}
		})
	}
}

func ExamplePass_Kept() {
	m, err := asm.Parse(context.Background(), "in.ll", []byte(`
		define i32 @f(i32 %x) {
		  %pair = alloca { i32, i32 }
		  %flag = getelementptr i8, ptr %pair, i64 4
		  store i32 %x, ptr %pair
		  store volatile i32 1, ptr %flag
		  %r = load i32, ptr %pair
		  ret i32 %r
		}`), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	pass := split.New(split.Options{Explain: true})
	pass.Run(m.Lookup("f").Func())
	for _, kept := range pass.Kept() {
		fmt.Println(kept.Alloca.ElemType().Size(), "bytes stay because of a", kept.Cause, kept.Blame.Op())
	}
	// Output: 4 bytes stay because of a volatile store
}
