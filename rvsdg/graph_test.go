package rvsdg

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/llvm/ir"
)

// A fixture is a function of x with a gamma inside a theta, both without ports.
type fixture struct {
	*Graph
	f            *ir.Func
	x, memory    Output
	body, arm    Region
	theta, gamma Node
	result       Input
}

func newFixture(name string) *fixture {
	m := ir.NewModule()
	x := &fixture{Graph: new(Graph), f: m.NewFunc(name, m.Signature(m.Int(32), m.Int(32)))}
	lambda := x.Root().AtEnd().Lambda(x.f)
	x.Root().AddResult(lambda.Output(0))
	x.body = lambda.Subregion(0)
	x.x = x.body.AddArgument(Value(m.Int(32)))
	x.x.SetSource(x.f.Arg(0))
	x.theta = x.body.AtEnd().Theta()
	x.gamma = x.theta.Subregion(0).AtEnd().Gamma(x.Alternative(0), 2)
	x.arm = x.gamma.Subregion(1)
	x.result = x.body.AddResult(x.x)
	x.body.AddResult(x.body.AddArgument(IO))
	x.memory = x.body.AddArgument(Memory)
	x.body.AddResult(x.memory)
	return x
}

func (x *fixture) freeze(at Builder, origins ...Output) Node {
	return at.Instr(x.f.NewInstr(ir.OpFreeze, x.x.Type().LLVM, x.f.Arg(0)), origins...)
}

func (x *fixture) text(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	if err := x.WriteText(&out); err != nil {
		t.Fatal(err)
	}
	if err := x.Check(); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	return out.String()
}

func TestRouteSharesPortsUntilTheyChange(t *testing.T) {
	x := newFixture("f")
	inner := x.arm.Route(x.x)
	outer := inner.Input().Origin()
	if !inner.IsRouted() || !outer.IsRouted() || outer.Input().Origin() != x.x {
		t.Fatal(x.text(t))
	}
	if x.arm.Route(x.x) != inner || x.gamma.Subregion(0).Route(x.x).Input().Origin() != outer {
		t.Error("a value has entered a region twice")
	}
	for result := range outer.Results() {
		result.SetOrigin(x.freeze(outer.Region().AtEnd(), outer).Output(0))
	}
	if outer.IsRouted() || x.arm.Route(x.x) == inner {
		t.Errorf("a loop variable that changes still stands for its first value\n%s", x.text(t))
	}
}

func TestPrune(t *testing.T) {
	x := newFixture("f")
	kept := x.freeze(x.arm.AtEnd(), x.arm.Route(x.x))
	dead := x.freeze(x.arm.AtEnd(), kept.Output(0))
	// A loop variable that only feeds itself is dead too.
	cycle := x.theta.AddLoopVar(x.x.Type(), x.x)
	cycle.Result.SetOrigin(x.freeze(cycle.Argument.Region().AtEnd(), cycle.Argument).Output(0))
	x.result.SetOrigin(kept.Output(0).RouteOut().RouteOut())
	x.Prune()
	if text := x.text(t); strings.Count(text, "freeze") != 1 || dead.Kind() != Removed || len(slices.Collect(x.theta.Outputs())) != 2 {
		t.Error(text)
	}

	x.result.Origin().Divert(x.x)
	x.Prune()
	if text := x.text(t); !x.body.First().IsNil() || len(slices.Collect(x.x.Users())) != 1 {
		t.Error(text)
	}
}

func TestCheck(t *testing.T) {
	for want, damage := range map[string]func(x *fixture){
		"in another region":    func(x *fixture) { x.freeze(x.arm.AtEnd(), x.x) },
		"does not come before": func(x *fixture) { x.freeze(x.theta.Before(), x.freeze(x.body.AtEnd(), x.x).Output(0)) },
		"type memory, not i32": func(x *fixture) { x.result.SetOrigin(x.memory) },
		"2 inputs, not 1":      func(x *fixture) { x.freeze(x.body.AtEnd(), x.x, x.x) },
		"4 results, not 3":     func(x *fixture) { x.body.AddResult(x.x) },
		"predicate can be 2":   func(x *fixture) { x.gamma.Predicate().SetOrigin(x.Alternative(2)) },
		"a state is undefined": func(x *fixture) { x.arm.Route(x.memory).RouteOut() },
		"has another node":     func(x *fixture) { x.body.AtEnd().Instr(x.freeze(x.body.AtEnd(), x.x).Instr(), x.x) },
		"used as a value":      func(x *fixture) { x.arm.Route(x.theta.Before().Test(x.Alternative(0), 0)) },
		"an output twice":      func(x *fixture) { x.arm.Define(x.arm.Route(x.x).RouteOut(), Output{}) },
		"of another node":      func(x *fixture) { x.arm.Define(x.freeze(x.body.AtEnd(), x.x).Output(0), Output{}) },
	} {
		x := newFixture("f")
		x.text(t)
		damage(x)
		if err := x.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGraphvizTakesNamesAsText(t *testing.T) {
	x := newFixture(`<b>&amp;\N"`)
	x.f.Arg(0).SetName("</td>\\G\xff\n")
	x.arm.Route(x.x)
	var dot bytes.Buffer
	if err := x.WriteDot(&dot); err != nil {
		t.Fatal(err)
	}
	svg := string(testtool.Run(t, dot.Bytes(), "dot", "-Tsvg"))
	for _, want := range []string{`&lt;b&gt;&amp;amp;\5CN`, `&lt;/td&gt;\\G\xff\n`} {
		if !strings.Contains(svg, want) {
			t.Errorf("no %s in\n%s", want, svg)
		}
	}
}

func TestRecordSizes(t *testing.T) {
	if n, in, out := unsafe.Sizeof(node{}), unsafe.Sizeof(input{}), unsafe.Sizeof(output{}); n > 56 || in > 36 || out > 48 {
		t.Errorf("a node has %d bytes, an input %d and an output %d", n, in, out)
	}
}
