package convert_test

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/convert"
)

func parseFile(t *testing.T, path string) *ir.Module {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(src))
}

// text prints f with the operands of each phi sorted, since their order means nothing.
func text(f *ir.Func) string {
	return regexp.MustCompile(`\[ .* \]`).ReplaceAllStringFunc(asm.NewPrinter(f.Module()).Func(f), func(list string) string {
		return strings.Join(slices.Sorted(strings.SplitSeq(list[2:len(list)-2], " ], [ ")), "; ")
	})
}

func TestFunctionsComeBackUnchanged(t *testing.T) {
	run := roundTrip(nil)
	for f := range parseFile(t, "testdata/unchanged.ll").Funcs() {
		if before := text(f); !f.IsDeclaration() {
			if run(f); text(f) != before {
				t.Errorf("got\n%s\nwant\n%s", text(f), before)
			}
		}
	}
}

func TestObstacles(t *testing.T) {
	for _, test := range []struct {
		body string
		want convert.Obstacle
	}{
		{"invoke void @g() to label %a unwind label %b\na: ret void\nb: landingpad i32 cleanup\nret void", convert.Exceptions},
		{"indirectbr ptr null, [label %a]\na: ret void", convert.IndirectBranch},
		{"store ptr blockaddress(@f, %a), ptr null\nbr label %a\na: ret void", convert.IndirectBranch},
		{"callbr void asm \"\", \"\"() to label %a []\na: ret void", convert.CallBranch},
		{"call void @setjmp()\nret void", convert.ReturnsTwice},
		{"call void @g() returns_twice\nret void", convert.ReturnsTwice},
		{"a: br label %a", convert.Malformed},
		{"%x = add i32 %x, 1\nret void", convert.Malformed},
		{"br i1 true, label %a, label %b\na: store i32 %x, ptr null\nret void\nb: %x = add i32 1, 1\nret void", convert.Malformed},
		{"br label %a\na: %x = phi i32 [0, %a]\nret void", convert.Malformed},
	} {
		m := parse(t, "declare void @g()\ndeclare void @setjmp() returns_twice\ndefine void @f() personality ptr @g {\n"+test.body+"\n}")
		if _, err := new(convert.Converter).ToGraph(new(rvsdg.Graph), m.Lookup("f").Func()); !errors.Is(err, test.want) {
			t.Errorf("%s\ngot %v, want %v", test.body, err, test.want)
		}
	}
}

func TestModule(t *testing.T) {
	m := parseFile(t, "testdata/module.ll")
	g, err := convert.Module(m)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := errors.Join(g.Check(), g.WriteText(&out)); err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/module.txt", out.Bytes())

	// The context variables of a lambda turn back into globals.
	g.Root().Walk(rvsdg.Visitor{After: func(n rvsdg.Node) {
		if n.Kind() == rvsdg.Lambda {
			f := n.Source().Global().Func()
			before := text(f)
			if new(convert.Converter).ToFunc(n); text(f) != before {
				t.Errorf("got\n%s\nwant\n%s", text(f), before)
			}
		}
	}})
}

// Conversion steers a theta only by a test or a constant, but a graph made by hand need not.
func TestThetaSteeredByMatch(t *testing.T) {
	f := parse(t, `define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %half, %loop ]
  %half = lshr i32 %i, 1
  %odd = trunc i32 %half to i1
  br i1 %odd, label %loop, label %done
done:
  %r = add i32 %half, 1
  ret i32 %r
}`).Lookup("f").Func()
	want := text(f)
	i := slices.Collect(f.Instrs())
	half, odd, branch, sum := i[2], i[3], i[4], i[5]

	var g rvsdg.Graph
	lambda := g.Root().AtEnd().Lambda(f)
	body, one := lambda.Subregion(0), g.Const(half.Operand(1))
	n := body.AddArgument(rvsdg.Value(half.Type()))
	n.SetSource(f.Arg(0))
	theta := body.AtEnd().Theta()
	v, at := theta.AddLoopVar(n.Type(), n), theta.Subregion(0).AtEnd()
	v.Argument.SetSource(i[1].Value)
	v.Result.SetOrigin(at.Instr(half, v.Argument, one).Output(0))
	theta.Predicate().SetOrigin(at.Match(branch, at.Instr(odd, v.Result.Origin()).Output(0), 1, 0))
	body.AddResult(body.AtEnd().Instr(sum, v.Output, one).Output(0))
	body.AddResult(body.AddArgument(rvsdg.IO))
	body.AddResult(body.AddArgument(rvsdg.Memory))
	if err := g.Check(); err != nil {
		t.Fatal(err)
	}
	if new(convert.Converter).ToFunc(lambda); text(f) != want {
		t.Errorf("got\n%s\nwant\n%s", text(f), want)
	}
}
