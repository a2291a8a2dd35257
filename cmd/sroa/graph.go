package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/rvsdg"
)

const graphUsage = `sroa graph -function NAME [flags] [input]

Prints a function of an LLVM module as an RVSDG, before rvsdg-sroa or after it.
To see it: sroa graph -function main in.ll | dot -Tsvg -o main.svg
`

func graphCommand(ctx context.Context, c console, args []string) error {
	f := newFlags(graphUsage)
	function := f.String("function", "", "print the function with this `NAME` (default: the whole module)")
	after := f.Bool("after", false, "print the function after the pass")
	format := f.String("format", "dot", "write `FORMAT`: dot (the default) or text")
	inputs, err := f.parse(c, args)
	if err != nil {
		return err
	}
	write := map[string]func(*rvsdg.Graph, io.Writer) error{"dot": (*rvsdg.Graph).WriteDot, "text": (*rvsdg.Graph).WriteText}[*format]
	if write == nil {
		return fmt.Errorf("expected -format=dot or -format=text, found %q", *format)
	}
	if *after && *function == "" {
		return errors.New("-after needs -function")
	}
	path, err := onlyInput(inputs, "graph takes one input")
	if err != nil {
		return err
	}
	if err := refuseToOverwrite([]input{{path: path}}, f.output); err != nil {
		return err
	}
	name, src, err := c.read(path)
	if err != nil {
		return err
	}
	graph, err := sroa.Graph(ctx, name, src, strings.TrimPrefix(*function, "@"), *after, f.opts)
	if err != nil {
		return err
	}
	return c.write(f.output, func(w io.Writer) error { return write(graph, w) })
}
