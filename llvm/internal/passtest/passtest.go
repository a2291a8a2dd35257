// Package passtest runs a pass over golden files of LLVM text.
package passtest

import (
	"bytes"
	"testing"

	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

// Golden transforms each definition of each testdata/*.ll, verifies the module and compares it with its golden file.
func Golden(t *testing.T, transform func(path string, f *ir.Func)) {
	golden.Each(t, "testdata/*.ll", func(t *testing.T, path string, src []byte) []byte {
		m, err := asm.Parse(t.Context(), path, src, asm.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for f := range m.Funcs() {
			if !f.IsDeclaration() {
				transform(path, f)
			}
		}
		if err := ir.Verify(m); err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		if err := asm.Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	})
}
