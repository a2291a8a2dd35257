package asm

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/sroa/sroa/llvm/ir"
)

var modules = flag.String("modules", "testdata/*.ll", "the files that the benchmarks read")

// benchmark times one pass over all the modules, on one goroutine.
func benchmark(b *testing.B, use func(*ir.Module) error) {
	paths, _ := filepath.Glob(*modules)
	var sources [][]byte
	var size int64
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		sources, size = append(sources, src), size+int64(len(src))
	}
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for n, src := range sources {
			m, err := Open(b.Context(), paths[n], src, Options{Jobs: 1})
			if err == nil {
				err = use(m)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkOpen(b *testing.B) { benchmark(b, func(*ir.Module) error { return nil }) }

func BenchmarkLoad(b *testing.B) {
	benchmark(b, func(m *ir.Module) error {
		var loader ir.Loader
		for f := range m.Funcs() {
			if err := loader.Load(f); err != nil {
				return err
			}
			loader.Release(f)
		}
		return nil
	})
}

func BenchmarkCopy(b *testing.B) {
	benchmark(b, func(m *ir.Module) error { return Write(b.Context(), io.Discard, m, ir.WriteOptions{Jobs: 1}) })
}
