package sroa

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/ir"
)

// Transform reads the module in src, runs the passes and writes the result to w, or nowhere if w is
// nil. The name is for messages and for [Detect].
//
// A fault in the input is a [*diag.Error], and part of the output may have been written by the
// time it is found. The result may share memory with src.
func Transform(ctx context.Context, w io.Writer, name string, src []byte, opts Options) (result *Result, err error) {
	defer func() { err = inFile(name, err) }()
	defer catch(&err)
	if opts.Input == Auto {
		opts.Input = Detect(name, src)
	}
	if opts.Input == MLIR {
		return transformMLIR(ctx, w, name, src, opts)
	}
	if opts.Output == Auto {
		opts.Output = opts.Input
	}
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	m, err := read(ctx, name, src, opts, r.verifies())
	if err != nil {
		return nil, err
	}
	if err := r.start(m); err != nil {
		return nil, err
	}
	if w == nil {
		err = r.each(ctx, m, (*ir.Loader).Release)
	} else {
		err = write(ctx, w, m, opts.Output, ir.WriteOptions{Jobs: opts.Jobs, NewTransform: r.newTransform})
	}
	if bug := (*InternalError)(nil); errors.As(err, &bug) {
		return nil, blameInput(ctx, name, src, opts, bug)
	}
	if err != nil {
		return nil, err
	}
	result = r.result(m)
	for _, warning := range result.Warnings {
		warning.File = name
	}
	return result, nil
}

// blameInput returns the input's own fault in place of a pass's failure, if it has one: passes
// assume more than the readers check.
func blameInput(ctx context.Context, name string, src []byte, opts Options, bug *InternalError) error {
	m, err := read(ctx, name, src, opts, false)
	if err == nil {
		err = located(ir.Verify(m))
	}
	if err != nil {
		return err
	}
	return bug
}

// inFile adds the file's name to those errors about its content that lack one.
func inFile(name string, err error) error {
	switch err.(type) {
	case *ir.VerifyError:
		return &diag.Error{File: name, Message: err.Error()}
	case *InternalError:
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// Load reads an LLVM module, as text or bitcode, with every function body. Of the options it uses
// Input, DataLayout, Triple and Jobs.
//
// Metadata and initialisers are read from src when they are first used, so src must not change
// while the module is in use. [ir.Verify] finds any fault in them.
func Load(ctx context.Context, name string, src []byte, opts Options) (m *ir.Module, err error) {
	defer catch(&err)
	if opts.Input == Auto {
		opts.Input = Detect(name, src)
	}
	if m, err = read(ctx, name, src, opts, false); err != nil {
		return nil, err
	}
	noPasses := &run{opts: Options{Jobs: opts.Jobs}}
	if err := noPasses.each(ctx, m, (*ir.Loader).Keep); err != nil {
		return nil, err
	}
	return m, nil
}

// Run runs the passes on every function of m, which must be valid: see [ir.Verify].
func Run(ctx context.Context, m *ir.Module, opts Options) (result *Result, err error) {
	defer catch(&err)
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	if err := r.start(m); err != nil {
		return nil, err
	}
	if err := r.each(ctx, m, (*ir.Loader).Keep); err != nil {
		return nil, err
	}
	return r.result(m), nil
}

// Write writes m as bitcode if opts.Output says so, and otherwise as text. It also uses opts.Jobs.
func Write(ctx context.Context, w io.Writer, m *ir.Module, opts Options) (err error) {
	defer catch(&err)
	return write(ctx, w, m, opts.Output, ir.WriteOptions{Jobs: opts.Jobs})
}

// read reads all of a module, or else only what lies outside its function bodies.
func read(ctx context.Context, name string, src []byte, opts Options, all bool) (*ir.Module, error) {
	switch opts.Input {
	case MLIR:
		return nil, &diag.Error{File: name, Message: "expected LLVM IR, found MLIR"}
	case Bitcode:
		parse := bitcode.Open
		if all {
			parse = bitcode.Parse
		}
		return parse(ctx, name, src, bitcode.Options{DataLayout: opts.DataLayout, Triple: opts.Triple, Jobs: opts.Jobs})
	}
	parse := asm.Open
	if all {
		parse = asm.Parse
	}
	return parse(ctx, name, src, asm.Options{DataLayout: opts.DataLayout, Triple: opts.Triple, Jobs: opts.Jobs})
}

func write(ctx context.Context, w io.Writer, m *ir.Module, format Format, opts ir.WriteOptions) error {
	switch format {
	case MLIR:
		return errors.New("LLVM IR cannot be written as MLIR; mlir-translate --import-llvm does that")
	case Bitcode:
		return bitcode.Write(ctx, w, m, opts)
	}
	return asm.Write(ctx, w, m, opts)
}
