package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A section is the text between <!-- bench:name --> and <!-- /bench --> in a page.
type section struct{ page, name, text string }

const performancePage = "docs/performance.md"

func (f *figures) sections() []section {
	sections := []section{
		{"README.md", "headline", f.headline()},
		{performancePage, "summary", f.summary()},
		{performancePage, "others", f.others()},
	}
	for _, s := range f.suites {
		sections = append(sections, section{performancePage, strings.ToLower(s.title), s.table()})
	}
	return sections
}

func publish(sections []section) error {
	for _, s := range sections {
		page, err := os.ReadFile(s.page)
		if err != nil {
			return err
		}
		begin, end := "<!-- bench:"+s.name+" -->\n", "<!-- /bench -->"
		before, rest, _ := strings.Cut(string(page), begin)
		_, after, ok := strings.Cut(rest, end)
		if !ok {
			return fmt.Errorf("%s has no section %s", s.page, s.name)
		}
		if err := os.WriteFile(s.page, []byte(before+begin+s.text+end+after), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (r row) speedUp() float64      { return r.theirs.wall / r.ours.wall }
func (r row) cpuSpeedUp() float64   { return r.theirs.cpu / r.ours.cpu }
func (r row) aloneSpeedUp() float64 { return r.theirsAlone / r.oursAlone }
func (r row) memoryShare() float64  { return r.ours.memory / r.theirs.memory }
func (p pair) speedUp() float64     { return p.theirs / p.ours }
func (p pair) slowDown() float64    { return p.ours / p.theirs }

// allocaShare returns the allocas that we leave as a share of the peer's, or 0 if none were counted.
func allocaShare(rows []row) float64 {
	ours, theirs := 0, 0
	for _, r := range rows {
		ours, theirs = ours+r.ourAllocas, theirs+r.theirAllocas
	}
	return float64(ours) / float64(max(theirs, 1))
}

func (f *figures) headline() string {
	text, bitcode, mlir := f.suites[0].tuned, f.suites[1].tuned, f.suites[2].tuned
	return fmt.Sprintf("On five real C, C++ and Rust programs, `sroa` runs %.1f times as fast as `opt` on text, %.1f times on\n"+
		"bitcode, and %.1f times as fast as `mlir-opt` on MLIR. It leaves %.0f%% as many allocas as `opt`.\n",
		geomean(text, row.speedUp), geomean(bitcode, row.speedUp), geomean(mlir, row.speedUp), 100*allocaShare(text))
}

func (f *figures) summary() string {
	var t strings.Builder
	fmt.Fprintf(&t, "Measured on %s.\n\n", f.machine)
	t.WriteString("| Input | Modules | Wall time | Worst module | CPU time | On one core | Memory | Allocas left |\n")
	t.WriteString("| --- | --: | --: | --: | --: | --: | --: | --: |\n")
	line := func(title string, rows []row) {
		worst := rows[0].speedUp()
		for _, r := range rows {
			worst = min(worst, r.speedUp())
		}
		allocas := ""
		if share := allocaShare(rows); share > 0 {
			allocas = fmt.Sprintf("%.0f%%", 100*share)
		}
		fmt.Fprintf(&t, "| %s | %d | %.1f× | %.1f× | %.1f× | %.1f× | %.0f%% | %s |\n", title, len(rows), geomean(rows, row.speedUp), worst,
			geomean(rows, row.cpuSpeedUp), geomean(rows, row.aloneSpeedUp), 100*geomean(rows, row.memoryShare), allocas)
	}
	for _, s := range f.suites {
		line(s.title, s.tuned)
	}
	for _, s := range f.suites {
		line(s.title+", held out", s.heldOut)
	}
	return t.String()
}

func (f *figures) others() string {
	perMegabyte := func(r row) float64 { return 1e3 * r.ours.wall / r.size }
	corpus := geomean(f.suites[0].tuned, perMegabyte)
	var t strings.Builder
	t.WriteString("| What | Beside | Result |\n| --- | --- | --- |\n")
	fmt.Fprintf(&t, "| The pass alone, on IR in memory, on one core | SROA and the dominator tree in `opt -time-passes` | %.1f× as fast |\n", geomean(f.pass, pair.speedUp))
	fmt.Fprintf(&t, "| A ten-line file, whole process | `opt` | %.1f× as fast: %.2f ms against %.1f ms |\n", f.tenLines.speedUp(), 1e3*f.tenLines.ours, 1e3*f.tenLines.theirs)
	fmt.Fprintf(&t, "| 2,000 small modules with `-out-dir` | one run of `xargs -P` and `opt`, on every core | %.0f× as fast: %.2f s against %.1f s |\n", f.many.speedUp(), f.many.ours, f.many.theirs)
	fmt.Fprintf(&t, "| `sroa explain` as text | the plain command | %.2f× the time |\n", geomean(f.explain, pair.slowDown))
	fmt.Fprintf(&t, "| The library's `Load`, `Run` and `Write` | the plain command | %.2f× the time |\n", geomean(f.library, pair.slowDown))
	fmt.Fprintf(&t, "| A module of %.0f MB: time | the text modules, byte for byte | %.2f× the time: %.2f ms against %.2f ms a megabyte |\n", f.huge.size, perMegabyte(f.huge)/corpus, perMegabyte(f.huge), corpus)
	fmt.Fprintf(&t, "| The same: memory | the size of the file | %.2f× the size: %.0f MB |\n", f.huge.ours.memory/f.huge.size, f.huge.ours.memory)
	return t.String()
}

func (s suite) table() string {
	var t strings.Builder
	t.WriteString("| Module | MB | Wall, ms | CPU, ms | One core, ms | Memory, MB | Speed-up |\n| --- | --: | --: | --: | --: | --: | --: |\n")
	lines := func(rows []row, note string) {
		for _, r := range rows {
			fmt.Fprintf(&t, "| %s%s | %.1f | %.1f / %.0f | %.1f / %.0f | %.1f / %.0f | %.0f / %.0f | %.1f× |\n", filepath.Base(r.path), note, r.size,
				1e3*r.ours.wall, 1e3*r.theirs.wall, 1e3*r.ours.cpu, 1e3*r.theirs.cpu, 1e3*r.oursAlone, 1e3*r.theirsAlone,
				r.ours.memory, r.theirs.memory, r.speedUp())
		}
	}
	lines(s.tuned, "")
	lines(s.heldOut, " (held out)")
	return t.String()
}
