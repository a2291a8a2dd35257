package convert_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/convert"
)

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := asm.Parse(context.Background(), "test.ll", []byte(text), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// A shape is the body of a function in parts. A part with {i} is repeated {n} times, counting from 0.
// Around {i} lie {h}, {j} and {k}, and around {n} lie {l} and {m}.
type shape struct {
	name   string
	blocks int // that each repetition adds
	parts  []string
}

const (
	own  = "%v{i} = add i32 %x, {i}\n"
	test = "%c{i} = icmp eq i32 %x, {i}\n"
)

var shapes = []shape{
	{"diamonds", 2, []string{
		own, "br label %b0\n",
		"b{i}:\n" + test + "br i1 %c{i}, label %t{i}, label %b{j}\nt{i}:\ncall void @use(i32 %v{i})\nbr label %b{j}\n",
		"b{n}:\nret i32 0\n"}},
	{"early-returns", 2, []string{
		own, "br label %b0\n",
		"b{i}:\n" + test + "br i1 %c{i}, label %t{i}, label %b{j}\nt{i}:\nret i32 %v{i}\n",
		"b{n}:\nret i32 0\n"}},
	{"else-if", 1, []string{
		own, "br label %b0\n", "b{i}:\n" + test + "br i1 %c{i}, label %end, label %b{j}\n",
		"b{n}:\nbr label %end\nend:\n%p = phi i32 ", "[%v{i}, %b{i}], ", "[0, %b{n}]\nret i32 %p\n"}},
	{"nested-ifs", 2, []string{
		"br label %b0\n", "b{i}:\n" + own + test + "br i1 %c{i}, label %b{j}, label %e{i}\n",
		"e{i}:\n%p{i} = phi i32 [%x, %b{i}], [%s{j}, %e{j}]\n%s{i} = add i32 %p{i}, %v{i}\nbr label %e{h}\n",
		"b{n}:\n%s{n} = add i32 %x, 1\nbr label %e{n}\ne{n}:\nbr label %e{l}\ne-1:\nret i32 %s0\n"}},
	{"fall-through", 1, []string{
		"switch i32 %x, label %b{n} [\n", "i32 {i}, label %b{i}\n", "]\nb0:\n%v0 = add i32 %x, 1\nbr label %b1\n",
		"b{j}:\n%p{j} = phi i32 [%v{i}, %b{i}], [{i}, %entry]\n%v{j} = add i32 %p{j}, 1\nbr label %b{k}\n",
		"b{m}:\nret i32 %v{n}\n"}},
	{"interpreter", 2, []string{
		"br label %top\ntop:\n%op = call i32 @next()\nswitch i32 %op, label %top [\n", "i32 {i}, label %b{i}\n", "]\n",
		"b{i}:\n%v{i} = call i32 @next()\n%c{i} = icmp eq i32 %v{i}, 0\nbr i1 %c{i}, label %top, label %t{i}\nt{i}:\nret i32 %v{i}\n"}},
	{"loops", 1, []string{
		own, "br label %b0\n",
		"b{i}:\n%w{i} = call i32 @next()\n%c{i} = icmp eq i32 %w{i}, %v{i}\nbr i1 %c{i}, label %b{i}, label %b{j}\n",
		"b{n}:\n", "call void @use(i32 %w{i})\n", "ret i32 0\n"}},
	{"nested-loops", 2, []string{
		"br label %b0\n", "b{i}:\n" + own + "br label %b{j}\n", "b{n}:\nbr label %e{n}\ne0:\nret i32 0\n",
		"e{j}:\n%w{i} = call i32 @next()\n%c{i} = icmp eq i32 %w{i}, %v{i}\nbr i1 %c{i}, label %b{i}, label %e{i}\n"}},
	{"irreducible-loops", 3, []string{
		"br label %b0\n",
		"b{i}:\n" + test + "br i1 %c{i}, label %l{i}, label %r{i}\n" +
			"l{i}:\n%p{i} = phi i32 [0, %b{i}], [%w{i}, %r{i}]\n%d{i} = icmp eq i32 %p{i}, 1\nbr i1 %d{i}, label %r{i}, label %b{j}\n" +
			"r{i}:\n%w{i} = call i32 @next()\nbr label %l{i}\n",
		"b{n}:\nret i32 0\n"}},
}

func (s shape) parse(t testing.TB, blocks int) *ir.Func {
	n := blocks / s.blocks
	var text strings.Builder
	text.WriteString("declare void @use(i32)\ndeclare i32 @next()\ndefine i32 @f(i32 %x) {\nentry:\n")
	for _, part := range s.parts {
		part = strings.NewReplacer("%", "%%", "{n}", fmt.Sprint(n), "{m}", fmt.Sprint(n+1), "{l}", fmt.Sprint(n-1),
			"{i}", "%[1]d", "{j}", "%[2]d", "{k}", "%[3]d", "{h}", "%[4]d").Replace(part)
		if !strings.Contains(part, "%[") {
			text.WriteString(strings.ReplaceAll(part, "%%", "%"))
			continue
		}
		for i := range n {
			fmt.Fprintf(&text, part, i, i+1, i+2, i-1)
		}
	}
	return parse(t, text.String()+"}\n").Lookup("f").Func()
}

func TestGraphsStayInProportion(t *testing.T) {
	// Recursion that follows the nesting would overflow so small a stack.
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 10))
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			var edges []int
			for _, blocks := range []int{600, 6000} {
				f := s.parse(t, blocks)
				roundTrip(func(lambda rvsdg.Node) { edges = append(edges, lambda.Region().Graph().NumInputs()) })(f)
				if err := new(ir.Verifier).Func(f); err != nil {
					t.Fatal(err)
				}
			}
			if edges[1] > 12*edges[0] {
				t.Errorf("ten times the blocks take %d edges to %d", edges[0], edges[1])
			}
		})
	}
}

func TestGraphsOutOfProportionAreRefused(t *testing.T) {
	for _, s := range []shape{
		{"values-into-nested-loops", 2, []string{
			own, "br label %b0\n", "b{i}:\nbr label %b{j}\n", "b{n}:\n", "call void @use(i32 %v{i})\n", "br label %e{n}\ne0:\nret i32 0\n",
			"e{j}:\n" + test + "br i1 %c{i}, label %b{i}, label %e{i}\n"}},
		{"irreducible-ladder", 1, []string{
			"%c = icmp eq i32 %x, 0\nbr i1 %c, label %b0, label %b{m}\nb0:\nbr label %b1\n",
			"b{j}:\nbr i1 %c, label %b{i}, label %b{k}\n", "b{m}:\nbr label %b{n}\n"}},
	} {
		t.Run(s.name, func(t *testing.T) {
			var c convert.Converter
			var g rvsdg.Graph
			if _, err := c.ToGraph(&g, s.parse(t, 400)); err != nil {
				t.Error(err)
			}
			if _, err := c.ToGraph(&g, s.parse(t, 4000)); !errors.Is(err, convert.TooLarge) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, s := range shapes {
		for _, blocks := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(s.name, "/", blocks), func(b *testing.B) {
				var c convert.Converter
				var g rvsdg.Graph
				for b.Loop() {
					b.StopTimer()
					f := s.parse(b, blocks)
					b.StartTimer()
					lambda, err := c.ToGraph(&g, f)
					if err != nil {
						b.Fatal(err)
					}
					c.ToFunc(lambda)
				}
			})
		}
	}
}
