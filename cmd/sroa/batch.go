package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/internal/parallel"
)

// many transforms files and folders into t.outDir.
func (t *transformer) many(ctx context.Context, paths []string, sum *summary) error {
	if len(paths) == 0 {
		return errors.New("-out-dir needs files or folders to transform")
	}
	inputs, err := findInputs(paths, t.outDir)
	if err != nil {
		return err
	}
	outputs, err := outputPaths(inputs, t.outDir, t.root, t.chosenFormat())
	if err != nil {
		return err
	}
	if err := refuseToOverwrite(inputs, t.remarks); err != nil {
		return err
	}
	ctx = interruptible(ctx)
	failed, err := t.eachInput(ctx, inputs, t.opts.Jobs, sum, func(n int, src []byte, jobs int) (*sroa.Result, error) {
		if !t.discard {
			if err := os.MkdirAll(filepath.Dir(outputs[n]), 0o777); err != nil {
				return nil, err
			}
		}
		return t.transform(ctx, inputs[n].path, src, outputs[n], jobs)
	})
	if err != nil {
		return err
	}
	t.note("sroa: %s transformed into %s, %d failed", count(len(inputs)-failed, "module"), t.outDir, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

// eachInput reads and works on as many inputs at once as there are threads, and adds their results
// to sum in order. It reports and counts those that fail, and stops only for what all would fail of.
func (c console) eachInput(ctx context.Context, inputs []input, threads int, sum *summary, work func(n int, src []byte, jobs int) (*sroa.Result, error)) (failed int, err error) {
	type outcome struct {
		result *sroa.Result
		err    error
	}
	threads = parallel.Jobs(threads)
	jobsEach := (threads + len(inputs) - 1) / len(inputs)
	var bar *progress
	if isTerminal(c.err) {
		bar = &progress{terminal: c.err, total: len(inputs)}
		c.err = bar
		defer bar.erase()
	}
	err = parallel.Ordered(ctx, len(inputs), threads, func() func(int, *outcome) error {
		return func(n int, o *outcome) error {
			src, err := os.ReadFile(inputs[n].path)
			if *o = (outcome{err: err}); err == nil {
				o.result, o.err = work(n, src, jobsEach)
			}
			return ctx.Err()
		}
	}, func(n int, o *outcome) error {
		if bar != nil {
			defer bar.show(n + 1)
		}
		if _, ok := errors.AsType[*sroa.PipelineError](o.err); ok && failed == n {
			return o.err
		}
		if o.err != nil {
			failed++
			c.note("%s", errorText(o.err))
			return nil
		}
		c.warn(o.result)
		sum.add(inputs[n].path, o.result)
		return nil
	})
	return failed, err
}
