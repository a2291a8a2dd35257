package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/explain"
)

const transformUsage = `sroa splits the stack slots of LLVM IR or MLIR and promotes them to SSA values.

  sroa [flags] [input]                     transform one module: .ll, .bc or .mlir
  sroa -out-dir DIR [flags] inputs...      transform files and folders
  sroa explain [flags] inputs...           say why each remaining slot stayed in memory
  sroa graph -function NAME [flags] input  print a function as an RVSDG
`

// A transformer is the main command.
type transformer struct {
	console
	*flags
	text, bitcode, discard bool
	stats, mlirStats       bool
	remarks                string
	outDir, root           string
}

func transformCommand(ctx context.Context, c console, args []string) error {
	start := time.Now()
	t := &transformer{console: c, flags: newFlags(transformUsage)}
	t.addPipelineFlags()
	t.BoolVar(&t.text, "S", false, "write text (default: as the output's name says, else as the input is)")
	t.BoolVar(&t.bitcode, "emit-bitcode", false, "write LLVM bitcode")
	t.BoolVar(&t.discard, "disable-output", false, "write no module")
	t.BoolVar(&t.stats, "stats", false, "print the passes' counters on standard error")
	t.BoolVar(&t.opts.Time, "time-passes", false, "print the passes' times on standard error")
	t.BoolVar(&t.mlirStats, "mlir-pass-statistics", false, "MLIR: print the counters as mlir-opt does")
	t.StringVar(&t.remarks, "pass-remarks-output", "", remarksUsage)
	t.StringVar(&t.outDir, "out-dir", "", "transform many inputs, and write the results under `DIR`")
	t.StringVar(&t.root, "relative-to", "", "with -out-dir, keep each input's path below `DIR`")
	t.Bool("f", false, hidden)
	t.BoolVar(&t.opts.DisableVerify, "disable-verify", false, "do not check dominance and phis in the input")
	wantsVersion := t.Bool("version", false, "print the version and the commit")
	inputs, err := t.parse(c, args)
	switch {
	case err != nil:
		return err
	case *wantsVersion:
		_, err := io.WriteString(c.out, version()+"\n")
		return err
	case t.text && t.bitcode:
		return errors.New("give -S or -emit-bitcode, not both")
	case t.outDir != "" && t.output != standardStream:
		return errors.New("give -o or -out-dir, not both")
	case t.outDir == "" && t.root != "":
		return errors.New("-relative-to needs -out-dir")
	}
	if t.remarks != "" {
		t.opts.Explain = sroa.Causes
	}
	work := t.one
	if t.outDir != "" {
		work = t.many
	}
	sum := &summary{}
	if err = work(ctx, inputs, sum); err != nil && !errors.Is(err, errReported) {
		return err
	}
	t.report(sum, time.Since(start))
	if t.remarks != "" {
		err = cmp.Or(c.write(t.remarks, (&explain.Report{Modules: sum.modules}).WriteRemarks), err)
	}
	return err
}

// one transforms a single module.
func (t *transformer) one(ctx context.Context, inputs []string, sum *summary) error {
	path, err := onlyInput(inputs, "more than one input needs -out-dir")
	if err != nil {
		return err
	}
	if err := refuseToOverwrite([]input{{path: path}, {path: t.output}}, t.remarks); err != nil {
		return err
	}
	name, src, err := t.read(path)
	if err != nil {
		return err
	}
	if t.output != standardStream {
		ctx = interruptible(ctx)
	}
	result, err := t.transform(ctx, name, src, t.output, t.opts.Jobs)
	if err != nil {
		return err
	}
	t.warn(result)
	sum.add(name, result)
	return nil
}

// chosenFormat returns the output format that the flags ask for, or Auto.
func (t *transformer) chosenFormat() sroa.Format {
	switch {
	case t.text:
		return sroa.Text
	case t.bitcode:
		return sroa.Bitcode
	}
	return sroa.Auto
}

func (t *transformer) transform(ctx context.Context, name string, src []byte, output string, jobs int) (result *sroa.Result, err error) {
	opts, err := t.optionsFor(name, src)
	if err != nil {
		return nil, err
	}
	opts.Jobs = jobs
	if t.discard {
		return sroa.Transform(ctx, nil, name, src, opts)
	}
	opts.Output = cmp.Or(t.chosenFormat(), sroa.FormatOfName(output), opts.Input)
	err = t.write(output, func(w io.Writer) (err error) {
		if opts.Output == sroa.Bitcode && isTerminal(w) {
			return errors.New("bitcode is not written to a terminal; give -S for text, or -o FILE")
		}
		result, err = sroa.Transform(ctx, w, name, src, opts)
		return err
	})
	return result, err
}
