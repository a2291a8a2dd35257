package split_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/split"
)

// BenchmarkCorpus reports the time of the pass alone on each module in the folder SROA_CORPUS.
func BenchmarkCorpus(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("SROA_CORPUS"), "*.ll"))
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			src, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			var spent time.Duration
			for b.Loop() {
				m, err := asm.Open(b.Context(), path, src, asm.Options{Jobs: 1})
				if err != nil {
					b.Fatal(err)
				}
				var loader ir.Loader
				pass := split.New(split.Options{})
				for f := range m.Funcs() {
					if err := loader.Load(f); err != nil {
						b.Fatal(err)
					}
					start := time.Now()
					pass.Run(f)
					spent += time.Since(start)
					loader.Release(f)
				}
			}
			b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
		})
	}
}
