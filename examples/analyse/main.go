// Analyse loads a module, reports its most called functions and its largest locals, and turns each
// multiplication by a power of two into a shift.
//
//	go run ./examples/analyse INPUT [OUTPUT]
//
// Either file may be text or bitcode.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"slices"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/llvm/ir"
)

// top is the length of each list in the report.
const top = 5

func main() {
	if err := run(context.Background(), os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, args []string) error {
	if len(args) != 1 && len(args) != 2 {
		return errors.New("usage: analyse INPUT [OUTPUT]")
	}
	src, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	m, err := sroa.Load(ctx, args[0], src, sroa.Options{})
	if err != nil {
		return err
	}
	if err := ir.Verify(m); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "most called:\n%slargest locals:\n%smultiplications made shifts: %d\n", callees(m), locals(m), reduce(m))
	if err != nil || len(args) == 1 {
		return err
	}
	var out bytes.Buffer
	if err := sroa.Write(ctx, &out, m, sroa.Options{Output: sroa.FormatOfName(args[1])}); err != nil {
		return err
	}
	return os.WriteFile(args[1], out.Bytes(), 0o666)
}

type entry struct {
	figure uint64
	text   string
}

func ranking(entries []entry) (text []byte) {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.figure, a.figure) })
	for _, e := range entries[:min(top, len(entries))] {
		text = fmt.Appendf(text, "%8d  %s\n", e.figure, e.text)
	}
	return text
}

// where returns the source position of an instruction, or else its function.
func where(i ir.Instr) string {
	if i.Loc().IsNil() {
		return "in " + i.Func().Name()
	}
	at := i.Loc().Location()
	return fmt.Sprintf("at %s:%d:%d", at.File(), at.Line, at.Column)
}

func callees(m *ir.Module) []byte {
	var entries []entry
	uses := m.GlobalUses()
	for f := range m.Funcs() {
		var calls []ir.Instr
		for _, use := range uses[&f.Global] {
			if user := use.User(); user.Op().IsCall() && use.Index() == user.NumOperands()-1 {
				calls = append(calls, user)
			}
		}
		if len(calls) > 0 && f.Intrinsic() == ir.NotIntrinsic {
			entries = append(entries, entry{uint64(len(calls)), f.Name() + ", first " + where(calls[0])})
		}
	}
	return ranking(entries)
}

// locals finds the source variable of each alloca among its uses.
func locals(m *ir.Module) []byte {
	var entries []entry
	for f := range m.Funcs() {
		for i := range f.Instrs() {
			if i.Op() != ir.OpAlloca {
				continue
			}
			text := "a temporary " + where(i)
			for use := range i.Uses() {
				if record := use.User(); record.Op() == ir.OpDbgDeclare || record.Op() == ir.OpDbgAssign {
					text = record.DebugVariable().Node().Field("name").Text + " " + where(record)
				}
			}
			if count, fixed := i.Operand(0).Uint(); fixed {
				entries = append(entries, entry{count * i.ElemType().Size(), text})
			}
		}
	}
	return ranking(entries)
}

func reduce(m *ir.Module) (count int) {
	var b ir.Builder
	for f := range m.Funcs() {
		for i := range f.Instrs() {
			if i.Op() != ir.OpMul {
				continue
			}
			if n, ok := i.Operand(1).Uint(); ok && bits.OnesCount64(n) == 1 {
				b.Before(i)
				i.ReplaceWith(b.Binary(ir.OpShl, i.Operand(0), m.ConstInt(i.Type(), int64(bits.TrailingZeros64(n)))))
				count++
			}
		}
	}
	return count
}
