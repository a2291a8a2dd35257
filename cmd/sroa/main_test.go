package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what one run of the command did.
type outcome struct {
	t        *testing.T
	status   int
	out, err string
}

func invoke(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var out, err bytes.Buffer
	status := run(t.Context(), console{strings.NewReader(stdin), &out, &err}, args)
	return outcome{t, status, out.String(), err.String()}
}

func (o outcome) succeeds() outcome {
	o.t.Helper()
	if o.status != 0 {
		o.t.Fatalf("exit status %d: %s", o.status, o.err)
	}
	return o
}

func (o outcome) fails(messages ...string) {
	o.t.Helper()
	if o.status != exitFailed {
		o.t.Errorf("exit status %d: %s", o.status, o.err)
	}
	contains(o.t, o.err, messages...)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func promoted(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, "alloca") || !strings.Contains(text, "@sum") {
		t.Errorf("not promoted:\n%s", text)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

const examples = "../../examples/ir/"

// enter changes to an empty folder, and returns the smallest examples.
func enter(t *testing.T) (llvm, mlir string) {
	llvm, mlir = readFile(t, examples+"pair.ll"), readFile(t, examples+"pair.mlir")
	t.Chdir(t.TempDir())
	return llvm, mlir
}

func TestFlagsAsScriptsSpellThem(t *testing.T) {
	pair, _ := enter(t)
	writeFile(t, "in.ll", pair)
	writeFile(t, "-in.ll", pair)
	for _, line := range []string{
		"", "-", "in.ll", "-S in.ll -o -", "in.ll --passes sroa -j 1", "-p function(sroa<preserve-cfg>,verify) in.ll",
		"-f -disable-verify -sroa in.ll", "-verify-each in.ll", "-S -- -in.ll", "-x llvm",
		"-sroa-skip-mem2reg -sroa -mem2reg", "-AggregateAllocaSplitting -mem2reg -sroa",
	} {
		t.Run(line, func(t *testing.T) { promoted(t, invoke(t, pair, strings.Fields(line)...).succeeds().out) })
	}
}

func TestMisuseIsNamed(t *testing.T) {
	pair, _ := enter(t)
	writeFile(t, "in.ll", pair)
	for line, message := range map[string]string{
		"-passes=gvn":               `unknown pass "gvn"; the passes are sroa,`,
		"-o=":                       "needs a file name",
		"-O2":                       "-O2",
		"-j -1":                     "negative",
		"-x c":                      "llvm or mlir",
		"in.ll in.ll":               "needs -out-dir",
		"missing.ll":                "missing.ll",
		"-sroa -passes=mem2reg":     "not both",
		"-S -emit-bitcode":          "not both",
		"-o a -out-dir b in.ll":     "not both",
		"-relative-to .":            "needs -out-dir",
		"-out-dir out":              "needs files",
		"-data-layout=nonsense":     "layout",
		"--split-input-file in.ll":  "is for MLIR",
		"-o none/out.ll":            "none/out.ll",
		"explain -format=xml":       "text, json or html",
		"explain in.ll -o in.ll":    "would overwrite",
		"graph -function=none":      "none",
		"-out-dir out -p gvn in.ll": "unknown pass",

		"in.ll -pass-remarks-output in.ll": "would overwrite",
	} {
		t.Run(line, func(t *testing.T) { invoke(t, pair, strings.Fields(line)...).fails(message) })
	}
}

func TestOutputFormat(t *testing.T) {
	pair, _ := enter(t)
	bitcode := invoke(t, pair, "-passes=verify", "-emit-bitcode").succeeds().out
	for _, c := range []struct {
		in, flags string
		isBitcode bool
	}{
		{pair, "-o out", false}, {pair, "-o out.BC", true}, {pair, "-S -o out.bc", false},
		{bitcode, "-o out", true}, {bitcode, "-o out.ll", false}, {bitcode, "-S -o out", false},
	} {
		args := strings.Fields(c.flags)
		invoke(t, c.in, args...).succeeds()
		out := readFile(t, args[len(args)-1])
		if strings.HasPrefix(out, "BC") != c.isBitcode {
			t.Errorf("%s wrote %.10q", c.flags, out)
		}
		promoted(t, invoke(t, out, "-passes=verify", "-S").succeeds().out)
	}
}

func TestOutputMayBeTheInput(t *testing.T) {
	pair, _ := enter(t)
	writeFile(t, "in.ll", strings.Repeat("; large enough to be mapped\n", 5000)+pair)
	invoke(t, "", "in.ll", "-o", "in.ll").succeeds()
	promoted(t, readFile(t, "in.ll"))
}

func TestBadInputLeavesTheOutputAlone(t *testing.T) {
	pair, _ := enter(t)
	writeFile(t, "out.ll", "old")
	writeFile(t, "bad.ll", strings.Replace(pair, "add i32", "sum i32", 1))
	invoke(t, "", "bad.ll", "-o", "out.ll").fails("bad.ll:8:10: ")
	invoke(t, pair[:len(pair)/2], "-o", "new.ll").fails("<stdin>:")
	if entries, _ := os.ReadDir("."); len(entries) != 2 || readFile(t, "out.ll") != "old" {
		t.Errorf("the folder has %v", entries)
	}
}

func TestDominanceIsCheckedByDefault(t *testing.T) {
	const src = "define i8 @f() {\n  %x = add i8 %y, 1\n  %y = add i8 1, 1\n  ret i8 %x\n}\n"
	invoke(t, src).fails("<stdin>:2:3: ")
	invoke(t, src, "-disable-verify").succeeds()
}

func TestInvalidDebugInfoIsAWarning(t *testing.T) {
	src := strings.Replace(readFile(t, "testdata/inlined.ll"), ", inlinedAt: !10", "", 1)
	for _, flag := range []string{"-passes=verify", "-verify-each"} {
		o := invoke(t, src, flag).succeeds()
		contains(t, o.err, "<stdin>:8:5: warning: invalid debug info: ")
		contains(t, o.out, "define void @f")
	}
}

func TestOptNone(t *testing.T) {
	pair, _ := enter(t)
	pair = strings.Replace(pair, ") {", ") noinline optnone {", 1)
	kept := invoke(t, pair).succeeds()
	contains(t, kept.out, "alloca")
	if !strings.Contains(kept.err, "-ignore-optnone") || strings.Count(kept.err, "\n") != 1 {
		t.Errorf("standard error is %q", kept.err)
	}
	promoted(t, invoke(t, pair, "-ignore-optnone").succeeds().out)
	if quiet := invoke(t, pair, "-passes=verify").succeeds(); quiet.err != "" {
		t.Errorf("verify printed %q", quiet.err)
	}
}

func TestReports(t *testing.T) {
	pair, _ := enter(t)
	o := invoke(t, pair, "-disable-output", "-stats", "-time-passes").succeeds()
	contains(t, o.err, " 2 sroa       - allocas promoted", "ms  sroa", "wall time")
	if o.out != "" {
		t.Errorf("-disable-output wrote %q", o.out)
	}
	contains(t, invoke(t, "", "-version").succeeds().out, "sroa ", "go1")
	contains(t, invoke(t, "", "--help").succeeds().out, "-passes LIST", "sroa explain")
	contains(t, invoke(t, "", "explain", "-help").succeeds().out, "-min-size N")
}

func TestMLIR(t *testing.T) {
	_, pair := enter(t)
	for _, line := range []string{"", "-x mlir", "--sroa --mem2reg", "--pass-pipeline=builtin.module(func.func(sroa,mem2reg))",
		"--sroa=max-array-size=64 --mem2reg=region-simplify=false"} {
		promoted(t, invoke(t, pair, strings.Fields(line)...).succeeds().out)
	}
	contains(t, invoke(t, pair, "--sroa").succeeds().out, "memref<i32>")
	contains(t, invoke(t, pair, "-passes=verify").succeeds().out, "memref<2xi32>")
	report := invoke(t, pair+"// -----\n"+pair, "--split-input-file", "--mlir-pass-statistics").succeeds().err
	if strings.Count(report, "2 promoted slots") != 2 {
		t.Errorf("the statistics are:\n%s", report)
	}
	contains(t, invoke(t, "func.func @f() {\n  some.op\n  return\n}").succeeds().err, "<stdin>:2:3: warning: ")
	invoke(t, pair, "-o", "out.bc").fails("mlir-translate")
}

func TestGraph(t *testing.T) {
	pair, _ := enter(t)
	contains(t, invoke(t, pair, "graph", "-function", "sum").succeeds().out, "digraph", "lambda")
	before := invoke(t, pair, "graph", "-function", "sum", "-format=text").succeeds().out
	after := invoke(t, pair, "graph", "-function", "sum", "-format=text", "-after").succeeds().out
	if strings.Count(before, "alloca") != 1 || strings.Count(after, "alloca") != 2 {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

// BenchmarkCorpus is the work that scripts/profile profiles.
func BenchmarkCorpus(b *testing.B) {
	folder := os.Getenv("SROA_CORPUS")
	if folder == "" {
		b.Skip("SROA_CORPUS names no folder of modules")
	}
	inputs, err := findInputs([]string{folder}, "")
	if err != nil {
		b.Fatal(err)
	}
	tuneCollector()
	for b.Loop() {
		for _, in := range inputs {
			if run(b.Context(), console{nil, io.Discard, os.Stderr}, []string{in.path}) != 0 {
				b.FailNow()
			}
		}
	}
}
