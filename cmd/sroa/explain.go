package main

import (
	"context"
	"errors"
	"os"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/explain"
)

const explainUsage = `sroa explain [flags] files or folders...

Runs the passes and lists each stack slot that remains, largest first, with the reason.
Compile with -g to see source variables and lines.
`

const remarksUsage = "write the reasons for the slots left to `FILE`, as LLVM's remark YAML"

func explainCommand(ctx context.Context, c console, args []string) error {
	f := newFlags(explainUsage)
	f.addPipelineFlags()
	var report explain.Report
	write := report.WriteText
	f.opts.Explain = sroa.Causes
	f.Func("format", "write `FORMAT`: text (the default), json or html", func(format string) error {
		switch f.opts.Explain = sroa.Causes; format {
		case "text":
			write = report.WriteText
		case "json":
			write = report.WriteJSON
		case "html":
			write, f.opts.Explain = report.WriteHTML, sroa.Plans
		default:
			return errors.New("expected text, json or html")
		}
		return nil
	})
	f.StringVar(&report.Function, "function", "", "list only the function with this `NAME`, or those that contain it")
	f.Int64Var(&report.MinSize, "min-size", 0, "list only slots of at least `N` bytes")
	remarks := f.String("pass-remarks-output", "", remarksUsage)
	paths, err := f.parse(c, args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{standardStream}
	}
	inputs, err := findInputs(paths, "")
	if err != nil {
		return err
	}
	if err := refuseToOverwrite(inputs, f.output, *remarks); err != nil {
		return err
	}
	var sum summary
	failed, err := c.explainInputs(ctx, f, inputs, &sum)
	if err != nil {
		return err
	}
	if failed == len(inputs) {
		return errReported
	}
	report.Modules = sum.modules
	if *remarks != "" {
		if err := c.write(*remarks, report.WriteRemarks); err != nil {
			return err
		}
	}
	if err := c.write(f.output, write); err != nil || failed == 0 {
		return err
	}
	return errReported
}

func (c console) explainInputs(ctx context.Context, f *flags, inputs []input, sum *summary) (failed int, err error) {
	analyse := func(name string, src []byte, jobs int) (*sroa.Result, error) {
		opts, err := f.optionsFor(name, src)
		if err != nil {
			return nil, err
		}
		opts.Jobs = jobs
		return sroa.Transform(ctx, nil, name, src, opts)
	}
	if len(inputs) > 1 {
		return c.eachInput(ctx, inputs, f.opts.Jobs, sum, func(n int, src []byte, jobs int) (*sroa.Result, error) {
			return analyse(inputs[n].path, src, jobs)
		})
	}
	name, src, err := c.read(inputs[0].path)
	if err != nil {
		return 0, err
	}
	result, err := analyse(name, src, f.opts.Jobs)
	if err != nil {
		return 0, err
	}
	c.warn(result)
	sum.add(name, result)
	return 0, nil
}

// refuseToOverwrite keeps a report from replacing a module.
func refuseToOverwrite(inputs []input, reports ...string) error {
	for _, report := range reports {
		existing, err := os.Stat(report)
		if err != nil || !existing.Mode().IsRegular() {
			continue
		}
		for _, in := range inputs {
			if info, err := os.Stat(in.path); err == nil && os.SameFile(info, existing) {
				return errors.New("the report would overwrite the input " + in.path)
			}
		}
	}
	return nil
}
