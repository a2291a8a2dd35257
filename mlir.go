package sroa

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/mlir"
	"github.com/sroa/sroa/remark"
)

func transformMLIR(ctx context.Context, w io.Writer, name string, src []byte, opts Options) (*Result, error) {
	if bytes.HasPrefix(src, []byte(mlirBytecodeMagic)) {
		return nil, &diag.Error{File: name, Message: "this is MLIR bytecode; mlir-opt turns it into text"}
	}
	if opts.Output == Bitcode {
		return nil, &diag.Error{File: name, Message: "MLIR cannot be written as bitcode; mlir-translate --mlir-to-llvmir makes LLVM IR of it"}
	}
	pipeline, err := mlirPipeline(opts.Passes)
	if err != nil {
		return nil, &PipelineError{err.Error()}
	}
	if w == nil {
		w = io.Discard
	}
	start := time.Now()
	done, err := mlir.Transform(ctx, w, name, src, mlir.Options{
		Pipeline: pipeline, SplitInputFile: opts.SplitInputFile, MaxArray: opts.MaxArray,
		Jobs: opts.Jobs, Remarks: opts.Explain != NoDetail,
	})
	if err != nil {
		return nil, err
	}
	result := &Result{Slots: done.Slots, Warnings: done.Warnings}
	if opts.Time {
		result.Timings = []Timing{{"read, transform and write MLIR", time.Since(start)}}
	}
	var reports strings.Builder
	for _, report := range done.Reports {
		reports.WriteString(report.String())
		result.Statistics = remark.AddStatistics(result.Statistics, report.Statistics())
	}
	result.MLIRStatistics = reports.String()
	return result, nil
}

// mlirPipeline also takes "verify" in a plain list, which asks for no more than reading.
func mlirPipeline(text string) (*mlir.Pipeline, error) {
	if text == "" {
		return nil, nil
	}
	passes := slices.DeleteFunc(strings.Split(text, ","), func(name string) bool { return name == "verify" })
	if len(passes) == 0 {
		return mlir.ParsePipeline("builtin.module()")
	}
	return mlir.ParsePipeline(strings.Join(passes, ","))
}
