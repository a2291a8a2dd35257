// Frontend compiles a tiny language the easy way: every variable is an alloca, and every use of one
// a load or a store. SROA then turns that into SSA form.
//
//	go run ./examples/frontend examples/frontend/testdata/fib.txt fib.ll fib.bc
//	lli fib.bc
//
// The language borrows Go's syntax. Each variable is a point with the integer fields x and y, and
// starts at zero. The statements are assignments of fields or whole points, "if", "for" with a
// condition, and print(n).
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/llvm/ir"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errors.New("usage: frontend PROGRAM [OUTPUT.ll] [OUTPUT.bc]")
	}
	source, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	m, err := compile(args[0], string(source))
	if err != nil {
		return err
	}
	if err := ir.Verify(m); err != nil {
		return err
	}
	if _, err := sroa.Run(ctx, m, sroa.Options{}); err != nil {
		return err
	}
	for _, name := range args[1:] {
		var out bytes.Buffer
		if err := sroa.Write(ctx, &out, m, sroa.Options{Output: sroa.FormatOfName(name)}); err != nil {
			return err
		}
		if err := os.WriteFile(name, out.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
