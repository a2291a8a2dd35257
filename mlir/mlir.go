// Package mlir runs SROA and mem2reg on MLIR's text, as mlir-opt --sroa --mem2reg does.
//
// [Transform] does the whole job. The packages below this one are its parts: ir holds operations, asm reads and
// writes them, and dialect describes them to package slot, where the passes are.
package mlir

import (
	"context"
	"io"
	"sync"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/dialect/llvm"
	"github.com/sroa/sroa/mlir/dialect/memref"
	"github.com/sroa/sroa/mlir/dialect/scf"
	"github.com/sroa/sroa/mlir/dialect/std"
	"github.com/sroa/sroa/remark"
)

// Options control [Transform]. The zero value runs sroa and mem2reg on every core.
type Options struct {
	// Pipeline is the passes to run; nil means sroa and then mem2reg.
	Pipeline *Pipeline
	// SplitInputFile treats the parts between lines of "// -----" as modules of their own.
	SplitInputFile bool
	// MaxArray is the length of the longest array or memref to split, where the pipeline does not say; 0 means 16.
	MaxArray int
	// Jobs is the number of functions to work on at once; 0 means one for each core. It never changes the output.
	Jobs int
	// Remarks asks for [Result.Slots].
	Remarks bool
}

// A Result tells what [Transform] did.
type Result struct {
	// Reports has the statistics of each part of a split file, or of the whole file.
	Reports []Report
	// Warnings has one entry for each function that was copied unchanged.
	Warnings []*diag.Error
	// Slots lists the allocas that remain, in the order of the output, if remarks were asked for. Those in
	// functions that were copied unchanged are not known.
	Slots []remark.Slot
}

var registry = sync.OnceValue(func() *dialect.Registry {
	return dialect.NewRegistry(std.Ops(), scf.Ops(), memref.Ops(), llvm.Ops())
})

// Transform reads the module in src, runs the passes and writes the result to w, function by function. Messages
// call the file name. A fault in src is returned as a [*diag.Error], perhaps after some output was written.
func Transform(ctx context.Context, w io.Writer, name string, src []byte, opts Options) (*Result, error) {
	source, err := asm.NewSource(name, src)
	if err != nil {
		return nil, err
	}
	if opts.Pipeline == nil {
		opts.Pipeline = &Pipeline{[]pass{{kind: sroa}, {kind: mem2reg}}}
	}
	chunks := []asm.Chunk{source.Whole()}
	if opts.SplitInputFile {
		chunks = source.Split()
	}
	result := &Result{}
	for i, chunk := range chunks {
		if i > 0 {
			if _, err := io.WriteString(w, "\n"+asm.SplitMarker+"\n"); err != nil {
				return nil, err
			}
		}
		if err := result.transform(ctx, w, asm.Scan(source, chunk), &opts); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// A batch is what a worker makes of some neighbouring items.
type batch struct {
	text     asm.Output
	counts   []counts
	warnings []*diag.Error
	slots    []remark.Slot
}

// batchSize is the bytes of input that make a job worth handing to a worker, and its output worth a write.
const batchSize = 64 << 10

func (r *Result) transform(ctx context.Context, w io.Writer, file *asm.File, opts *Options) error {
	layouts, err := moduleLayouts(file)
	if err != nil {
		return err
	}
	var jobs [][]asm.Item
	for start, end, size := 0, 0, 0; end < len(file.Items); {
		size += file.Items[end].Size()
		if end++; size >= batchSize || end == len(file.Items) {
			jobs, start, size = append(jobs, file.Items[start:end]), end, 0
		}
	}
	report := Report{opts.Pipeline.passes, make([]counts, len(opts.Pipeline.passes))}
	r.Reports = append(r.Reports, report)
	return parallel.Ordered(ctx, len(jobs), parallel.Jobs(opts.Jobs), func() func(int, *batch) error {
		worker := newWorker(ctx, file, layouts, opts)
		return func(job int, out *batch) error { return worker.run(jobs[job], out) }
	}, func(_ int, out *batch) error {
		for i, c := range out.counts {
			report.counts[i].add(c)
		}
		r.Warnings, r.Slots = append(r.Warnings, out.warnings...), append(r.Slots, out.slots...)
		_, err := out.text.WriteTo(w)
		return err
	})
}
