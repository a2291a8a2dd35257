package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/internal/testtool"
)

func TestExplainGolden(t *testing.T) {
	for _, pattern := range []string{"testdata/*.ll", "testdata/*.mlir"} {
		golden.Each(t, pattern, func(t *testing.T, path string, _ []byte) []byte {
			return []byte(invoke(t, "", "explain", path).succeeds().out)
		})
	}
}

func TestExampleGolden(t *testing.T) {
	for name, args := range map[string][]string{
		"ll":   nil,
		"txt":  {"explain"},
		"json": {"explain", "-format=json"},
		"yaml": {"-disable-output", "-pass-remarks-output=-"},
	} {
		out := invoke(t, "", append(args, examples+"route.ll")...).succeeds().out
		golden.Check(t, "testdata/route."+name+".golden", []byte(out))
	}
}

type explained struct {
	Symbol, Variable, Cause, File string
	Line                          int
	Blame                         struct{ Line int }
}

func explainJSON(t *testing.T, stdin string, args ...string) []explained {
	t.Helper()
	var report struct{ Slots []explained }
	out := invoke(t, stdin, append([]string{"explain", "-format=json"}, args...)...).succeeds().out
	if err := json.Unmarshal([]byte(out), &report); err != nil {
		t.Fatal(err)
	}
	return report.Slots
}

func TestExplainAccountsForEveryAlloca(t *testing.T) {
	text := readFile(t, "testdata/causes.ll")
	for _, src := range []string{text, invoke(t, text, "-passes=verify", "-emit-bitcode").succeeds().out} {
		for _, passes := range []string{"sroa", "mem2reg", "verify", "sroa,mem2reg", "mem2reg,sroa,sroa", "sroa,rvsdg-sroa"} {
			slots := explainJSON(t, src, "-p", passes)
			if left := strings.Count(invoke(t, src, "-S", "-p", passes).succeeds().out, " = alloca "); len(slots) != left {
				t.Errorf("%s leaves %d allocas, and %d are explained", passes, left, len(slots))
			}
			for _, s := range slots {
				if s.Cause == "none" {
					t.Errorf("%s: no cause in %s", passes, s.Symbol)
				}
			}
			invoke(t, src, "explain", "-format=html", "-p", passes).succeeds()
		}
	}
}

func TestExplainFilters(t *testing.T) {
	for flags, want := range map[string]string{
		"-function passed":            "passed",
		"-function pass":              "passed passed_indirectly",
		"-function core::ptr::stored": "_ZN4core3ptr6stored17h0123456789abcdefE",
		"-function nothing":           "",
		"-min-size 80":                "dynamic indexed passed",
	} {
		var got []string
		for _, s := range explainJSON(t, "", append(strings.Fields(flags), "testdata/causes.ll")...) {
			got = append(got, s.Symbol)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s lists %v, want %s", flags, got, want)
		}
	}
}

func TestExplainCarriesOnPastABadFile(t *testing.T) {
	o := invoke(t, "", "explain", "missing.ll", "testdata/causes.ll", "testdata/escapes.mlir")
	o.fails("missing.ll")
	contains(t, o.out, "%text", "%row")
}

func TestExplainNamesWhatClangCompiled(t *testing.T) {
	const source = "struct Box { int a[4]; };\nvoid use(Box &);\nint f(int x) {\n  int twice = 2 * x;\n  Box box{};\n  use(box);\n  return twice;\n}\n"
	for _, flags := range []string{"-O0 -Xclang -disable-O0-optnone", "-O2 -Xclang -disable-llvm-passes", "-O2"} {
		module := testtool.Run(t, []byte(source), "clang-22", strings.Fields(flags+" -g -x c++ -S -emit-llvm - -o -")...)
		slots := explainJSON(t, string(module))
		if len(slots) != 1 || slots[0].Variable != "box" || slots[0].Line != 5 || slots[0].Blame.Line != 6 {
			t.Errorf("%s: %+v", flags, slots)
		}
	}
}

func TestLLVMReadsTheRemarks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "remarks.yaml")
	invoke(t, "", "explain", "-pass-remarks-output", path, "testdata/causes.ll", "testdata/inlined.ll").succeeds()
	bitstream := testtool.Run(t, nil, "llvm-remarkutil-22", "yaml2bitstream", path)
	back := string(testtool.Run(t, bitstream, "llvm-remarkutil-22", "bitstream2yaml"))
	if got, want := strings.Count(back, "!Missed"), strings.Count(readFile(t, path), "!Missed"); got != want || got == 0 {
		t.Errorf("%d of %d remarks survive", got, want)
	}
	contains(t, back, "passed to log::write", "Line: 11")
}

func TestFunctionCopiedThroughGetsARemark(t *testing.T) {
	const src = "define void @f(ptr %p) {\n  indirectbr ptr %p, [label %a]\na:\n  ret void\n}\n"
	o := invoke(t, src, "-passes=rvsdg-sroa", "-disable-output", "-stats", "-pass-remarks-output=-").succeeds()
	contains(t, o.out, "Pass:            rvsdg-sroa", "Function:        'f'", "indirectbr")
	contains(t, o.err, "1 rvsdg-sroa - functions copied through")
}
