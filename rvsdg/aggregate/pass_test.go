package aggregate_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg/aggregate"
	"github.com/sroa/sroa/rvsdg/convert"
)

func parse(t *testing.T, src []byte) *ir.Module {
	t.Helper()
	m, err := asm.Parse(t.Context(), t.Name(), src, asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func parseFile(t *testing.T, path string) *ir.Module {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, src)
}

func TestFiles(t *testing.T) {
	golden.Each(t, "testdata/*.ll", func(t *testing.T, _ string, src []byte) []byte {
		m, run := parse(t, src), checked(true)
		for f := range m.Funcs() {
			if err := run(f); err != nil && !f.IsDeclaration() {
				t.Fatal(err)
			}
		}
		var out bytes.Buffer
		if err := errors.Join(ir.Verify(m), asm.Write(t.Context(), &out, m, ir.WriteOptions{})); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	})
}

func TestLLVMAcceptsTheOutput(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.ll.golden")
	for _, path := range paths {
		testtool.Run(t, nil, "opt-22", "-disable-output", path)
	}
}

func TestStats(t *testing.T) {
	var first, second aggregate.Pass
	second.MaxArray = 17
	for _, p := range []*aggregate.Pass{&first, &second} {
		for f := range parseFile(t, "testdata/blocked.ll").Funcs() {
			if err := p.Run(f); f.IsDeclaration() != errors.Is(err, convert.NoBody) {
				t.Errorf("%s: %v", f.Name(), err)
			}
		}
	}
	first.Stats.Add(second.Stats)
	first.Stats.Time = 0
	if want := (aggregate.Stats{Converted: 14, CopiedThrough: 4, Aggregates: 14, Structs: 12, Splittable: 13, Split: 1}); first.Stats != want {
		t.Errorf("got %+v, want %+v", first.Stats, want)
	}
}

// The picture in docs/rvsdg.md is rendered from the dot file.
func TestGraphAfterThePass(t *testing.T) {
	m := parseFile(t, "testdata/sum.ll")
	f := m.Lookup("sum").Func()
	before := asm.NewPrinter(m).Func(f)
	g, err := new(aggregate.Pass).Graph(f, true)
	if err != nil {
		t.Fatal(err)
	}
	var text, dot bytes.Buffer
	if err := errors.Join(g.WriteText(&text), g.WriteDot(&dot)); err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/sum.txt", text.Bytes())
	golden.Check(t, "testdata/sum.dot", dot.Bytes())
	if after := asm.NewPrinter(m).Func(f); after != before {
		t.Errorf("the function has become\n%s", after)
	}
}

// repeat joins n copies of a text, in which {i} counts up from 0, {j} from 1, and {k} down to 0.
func repeat(n int, part string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("{i}", fmt.Sprint(i), "{j}", fmt.Sprint(i+1), "{k}", fmt.Sprint(n-1-i)).Replace(part))
	}
	return text.String()
}

func TestSplitsThatWouldMultiplyTheFunctionAreRefused(t *testing.T) {
	const depth, fields = 6, 2000
	for name, body := range map[string]string{
		"nested arrays": fmt.Sprintf("%%s = alloca %si8%s\ncall void @llvm.memcpy.p0.p0.i64(ptr %%out, ptr %%s, i64 %d, i1 false)\n",
			strings.Repeat("[16 x ", depth), strings.Repeat("]", depth), 1<<(4*depth)),
		"fields times markers": "%s = alloca {" + strings.Repeat("i8, ", fields) + "i8}\n" +
			strings.Repeat("call void @llvm.lifetime.start.p0(ptr %s)\n", fields),
		"fields times loops": "%s = alloca {" + strings.Repeat("i8, ", fields) + "i8}\nbr label %h0\n" +
			repeat(fields, "h{i}:\nbr label %h{j}\n") + fmt.Sprintf("h%d:\n", fields) +
			repeat(fields, "%p{i} = getelementptr i8, ptr %s, i64 {i}\nstore i8 0, ptr %p{i}\n") + "br label %e0\n" +
			repeat(fields, "e{i}:\nbr i1 undef, label %h{k}, label %e{j}\n") + fmt.Sprintf("e%d:\n", fields),
	} {
		m := parse(t, []byte("define void @f(ptr %out) {\n"+body+"ret void\n}"))
		var p aggregate.Pass
		if err := p.Run(m.Lookup("f").Func()); err != nil || p.Stats.Splittable != 1 || p.Stats.Split != 0 {
			t.Errorf("%s: got %+v, %v", name, p.Stats, err)
		}
	}
}

// Each alloca has to follow all the selects after its own.
func TestSplittingStopsBeforeItTakesQuadraticTime(t *testing.T) {
	for n, all := range map[int]bool{300: true, 3000: false} {
		m := parse(t, []byte("define i8 @f(i1 %c, ptr %p0) {\n"+
			repeat(n, "%a{i} = alloca {i8, i8}\n%p{j} = select i1 %c, ptr %a{i}, ptr %p{i}\n")+
			fmt.Sprintf("%%v = load i8, ptr %%p%d\nret i8 %%v\n}", n)))
		var p aggregate.Pass
		if err := errors.Join(p.Run(m.Lookup("f").Func()), ir.Verify(m)); err != nil || (p.Stats.Split == int64(n)) != all {
			t.Errorf("%d allocas: got %+v, %v", n, p.Stats, err)
		}
	}
}
