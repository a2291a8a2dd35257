package bitcode_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/ir"
)

// BenchmarkCorpus reads and writes each .bc file in the folder that SROA_CORPUS names.
func BenchmarkCorpus(b *testing.B) {
	dir := os.Getenv("SROA_CORPUS")
	if dir == "" {
		b.Skip("SROA_CORPUS is not set")
	}
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.bc"))) {
		src := must(os.ReadFile(path))
		run := func(name string, job func()) {
			b.Run(name+"/"+filepath.Base(path), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				b.ReportAllocs()
				for b.Loop() {
					job()
				}
			})
		}
		run("open", func() { open(b, src) })
		run("parse", func() { parse(b, src) })
		run("stream", func() {
			if err := bitcode.Write(b.Context(), io.Discard, open(b, src), ir.WriteOptions{}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
