// Sroa splits the stack slots of LLVM IR or MLIR into scalars and promotes them to SSA values.
//
// Usage:
//
//	sroa [flags] [input]                     transform one module
//	sroa -out-dir DIR [flags] inputs...      transform files and folders
//	sroa explain [flags] inputs...           say why each remaining slot stayed in memory
//	sroa graph -function NAME [flags] input  print a function as an RVSDG
//
// Each takes -help. The exit status is 0 on success, 1 on any failure and 130 if interrupted.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/sroa/sroa/diag"
)

const (
	exitFailed      = 1
	exitInterrupted = 130
)

func main() {
	tuneCollector()
	os.Exit(run(context.Background(), console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

// A console is the standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// errReported is a failure whose message has been printed.
var errReported = errors.New("failed")

func run(ctx context.Context, c console, args []string) int {
	command := transformCommand
	if len(args) > 0 {
		switch args[0] {
		case "explain":
			command, args = explainCommand, args[1:]
		case "graph":
			command, args = graphCommand, args[1:]
		}
	}
	switch err := command(ctx, c, args); {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, context.Canceled):
		c.note("sroa: interrupted")
		return exitInterrupted
	case !errors.Is(err, errReported):
		c.note("%s", errorText(err))
	}
	return exitFailed
}

// errorText begins with the position of a fault in an input, which is what editors look for.
func errorText(err error) string {
	if _, ok := errors.AsType[*diag.Error](err); ok {
		return err.Error()
	}
	return "sroa: " + err.Error()
}

// note prints a line on standard error. There is nowhere to report a failure to do so.
func (c console) note(format string, args ...any) { _, _ = fmt.Fprintf(c.err, format+"\n", args...) }
