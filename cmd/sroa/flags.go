package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sroa/sroa"
)

// flags are a command's flags, which begin with those that say how to read and transform a module.
type flags struct {
	*flag.FlagSet
	usage string

	opts     sroa.Options
	output   string
	named    []string // the passes given as flags of their own, in order
	mlirOnly string   // a flag that was given and applies only to MLIR
}

// hidden is the usage of a flag that another's usage describes.
const hidden = ""

func newFlags(usage string) *flags {
	f := &flags{FlagSet: flag.NewFlagSet("sroa", flag.ContinueOnError), usage: usage}
	f.SetOutput(io.Discard)
	f.Usage = func() {}
	f.StringVar(&f.output, "o", "-", "write to `FILE`, not to standard output")
	f.IntVar(&f.opts.Jobs, "j", 0, "work on `N` threads (default: one for each core)")
	f.StringVar(&f.opts.DataLayout, "data-layout", "", "use this data `LAYOUT` in place of the module's")
	f.StringVar(&f.opts.Triple, "mtriple", "", "use this target `TRIPLE` in place of the module's")
	return f
}

func (f *flags) addPipelineFlags() {
	f.StringVar(&f.opts.Passes, "passes", "", "run a `LIST` of sroa (the default), sroa<preserve-cfg>, mem2reg,\nrvsdg-sroa and verify; also -p")
	f.StringVar(&f.opts.Passes, "p", "", hidden)
	f.addPassFlag("sroa", "sroa", "add sroa to the passes")
	f.addPassFlag("mem2reg", "mem2reg", "add mem2reg to the passes")
	f.addPassFlag("AggregateAllocaSplitting", "rvsdg-sroa", "add rvsdg-sroa to the passes")
	f.BoolVar(&f.opts.IgnoreOptNone, "ignore-optnone", false, "transform functions marked optnone too")
	f.BoolVar(&f.opts.SkipPromotion, "sroa-skip-mem2reg", false, "split allocas, and leave the pieces in memory")
	f.BoolVar(&f.opts.VerifyEach, "verify-each", false, "verify the input, and each function after each pass")
	f.Func("x", "read the input as `LANGUAGE`, llvm or mlir (default: by content)", func(language string) error {
		switch language {
		case "mlir":
			f.opts.Input = sroa.MLIR
		case "llvm", "ir":
			f.opts.Input = sroa.Text
		default:
			return errors.New("expected llvm or mlir")
		}
		return nil
	})
	f.IntVar(&f.opts.MaxArray, "max-array", 0, "MLIR and rvsdg-sroa: split arrays of up to `N` elements (default 16)")
	f.StringVar(&f.opts.Passes, "pass-pipeline", "", "MLIR: run a `PIPELINE` in mlir-opt's syntax (default: sroa, mem2reg)")
	f.BoolVar(&f.opts.SplitInputFile, "split-input-file", false, "MLIR: treat the parts between \"// -----\" lines as modules")
	f.Bool("allow-unregistered-dialect", false, hidden)
}

func (f *flags) addPassFlag(name, pass, usage string) {
	f.BoolFunc(name, usage, func(value string) error {
		if strings.Contains(value, "=") { // pass options, as in mlir-opt --mem2reg=region-simplify=false
			f.named, f.mlirOnly = append(f.named, pass+"{"+value+"}"), name+"="+value
			return nil
		}
		on, err := strconv.ParseBool(value)
		if on {
			f.named = append(f.named, pass)
		}
		return err
	})
}

// parse returns the arguments that are not flags, which may come anywhere.
func (f *flags) parse(c console, args []string) (inputs []string, err error) {
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			if _, err := io.WriteString(c.out, f.help()); err != nil {
				return nil, err
			}
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w (-help lists the flags)", err)
		}
		rest := f.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			inputs = append(inputs, rest...)
			break
		}
		inputs, args = append(inputs, rest[0]), rest[1:]
	}
	return inputs, f.settle()
}

// settle works out what the flags mean together.
func (f *flags) settle() error {
	if f.opts.Jobs < 0 || f.opts.MaxArray < 0 {
		return errors.New("-j and -max-array must not be negative")
	}
	if f.output == "" {
		return errors.New("-o needs a file name")
	}
	if len(f.named) > 0 {
		if f.opts.Passes != "" {
			return errors.New("give the passes either as a list or as flags of their own, not both")
		}
		f.opts.Passes = strings.Join(f.named, ",")
	}
	f.Visit(func(given *flag.Flag) {
		switch given.Name {
		case "pass-pipeline", "split-input-file", "mlir-pass-statistics", "allow-unregistered-dialect":
			f.mlirOnly = given.Name
		}
	})
	return nil
}

// optionsFor returns the options for one input.
func (f *flags) optionsFor(name string, src []byte) (sroa.Options, error) {
	opts := f.opts
	found := sroa.Detect(name, src)
	switch {
	case found == sroa.Bitcode || opts.Input == sroa.Auto && f.mlirOnly == "":
		opts.Input = found
	case opts.Input == sroa.Auto && sroa.FormatOfName(name) != sroa.Text:
		opts.Input = sroa.MLIR
	}
	if f.mlirOnly != "" && opts.Input != sroa.MLIR {
		return opts, fmt.Errorf("-%s is for MLIR, and %s is LLVM IR", f.mlirOnly, name)
	}
	return opts, nil
}

func (f *flags) help() string {
	const indent = 26
	var text strings.Builder
	text.WriteString(f.usage + "\nFlags take one dash or two, before or after the inputs:\n")
	f.VisitAll(func(one *flag.Flag) {
		if argument, usage := flag.UnquoteUsage(one); usage != hidden {
			usage = strings.ReplaceAll(usage, "\n", "\n"+strings.Repeat(" ", indent+4))
			fmt.Fprintf(&text, "  -%-*s %s\n", indent, one.Name+" "+argument, usage)
		}
	})
	return text.String()
}
