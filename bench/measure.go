package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// A format is a kind of input, with the peer that handles it.
type format struct {
	title, extension string
	flags            []string
	peer             command // without its verifier, which is its fastest setting
	peerIsParallel   bool
}

var formats = []format{
	{"Text", ".ll", []string{"-passes=sroa", "-S"}, command{"opt", "-disable-verify"}, false},
	{"Bitcode", ".bc", []string{"-passes=sroa"}, command{"opt", "-disable-verify"}, false},
	{"MLIR", ".mlir", []string{"--sroa", "--mem2reg"}, command{"mlir-opt", "--verify-each=false", "--mlir-very-unsafe-disable-verifier-on-parsing"}, true},
}

// A row is the figures for one module. Times are in seconds, sizes in megabytes.
type row struct {
	path                     string
	size                     float64
	ours, theirs             cost
	oursAlone, theirsAlone   float64 // wall time on one core
	ourAllocas, theirAllocas int     // left in the output, if that is text
}

// A suite is the modules of one format.
type suite struct {
	format
	tuned, heldOut []row
}

// A pair is a time of ours beside the time that it is compared with.
type pair struct{ ours, theirs float64 }

type figures struct {
	machine string
	suites  []suite

	pass             []pair // for each text module, beside opt's
	explain, library []pair // for each text module, beside the plain run
	tenLines, many   pair
	huge             row
}

func (b *bench) measure() (*figures, error) {
	f := &figures{}
	for _, step := range []func(*figures) error{b.describeMachine, b.measureFormats, b.measureUses, b.measureSmall, b.measureHuge} {
		if err := step(f); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (b *bench) tool(c command) command { return command{filepath.Join(b.llvm, c[0])}.with(c[1:]...) }

func (b *bench) describeMachine(f *figures) error {
	processors, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		return err
	}
	model := runtime.GOARCH
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(processors); match != nil {
		model = string(match[1])
	}
	llvm, err := b.tool(command{"llvm-config", "--version"}).output()
	f.machine = fmt.Sprintf("%d cores (%s), Linux, LLVM %s and %s, as the median of %d runs", runtime.NumCPU(), model, strings.TrimSpace(llvm), runtime.Version(), b.runs)
	return err
}

func (b *bench) measureFormats(f *figures) (err error) {
	for _, form := range formats {
		log.Println("timing", form.title)
		s := suite{format: form}
		if s.tuned, err = b.measureFolder("tuned", form); err != nil {
			return err
		}
		if s.heldOut, err = b.measureFolder("held-out", form); err != nil {
			return err
		}
		f.suites = append(f.suites, s)
	}
	return nil
}

func (b *bench) measureFolder(folder string, form format) ([]row, error) {
	paths, err := filepath.Glob(filepath.Join(b.inputs, folder, "*"+form.extension))
	if err != nil {
		return nil, err
	}
	rows := make([]row, len(paths))
	for n, path := range paths {
		if rows[n], err = b.measureModule(path, form); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (b *bench) commands(path string, form format) (ours, theirs command) {
	args := command(form.flags).with(path, "-o", b.out())
	return command{b.sroa}.with(args...), b.tool(form.peer).with(args...)
}

func (b *bench) measureModule(path string, form format) (r row, err error) {
	ours, theirs := b.commands(path, form)
	if r, err = newRow(path); err != nil {
		return r, err
	}
	ourMemory, ourAllocas, err := b.warmUp(ours)
	if err != nil {
		return r, err
	}
	theirMemory, theirAllocas, err := b.warmUp(theirs)
	if err != nil {
		return r, err
	}
	racers := []command{ours, theirs, ours.onOneCore()}
	if form.peerIsParallel {
		racers = append(racers, theirs.onOneCore())
	}
	costs, err := b.race(b.runs, racers...)
	if err != nil {
		return r, err
	}
	r.ours, r.theirs, r.oursAlone, r.theirsAlone = costs[0], costs[1], costs[2].wall, costs[1].wall
	if form.peerIsParallel {
		r.theirsAlone = costs[3].wall
	}
	r.ours.memory, r.theirs.memory, r.ourAllocas, r.theirAllocas = ourMemory, theirMemory, ourAllocas, theirAllocas
	return r, nil
}

func newRow(path string) (row, error) {
	info, err := os.Stat(path)
	if err != nil {
		return row{}, err
	}
	return row{path: path, size: float64(info.Size()) / 1e6}, nil
}

// warmUp is the run that fills the page cache and gives the figures other than times.
func (b *bench) warmUp(c command) (memory float64, allocas int, err error) {
	if memory, err = b.peak(c); err != nil {
		return 0, 0, err
	}
	out, err := os.ReadFile(b.out())
	return memory, bytes.Count(out, []byte(" = alloca ")) + bytes.Count(out, []byte(" = llvm.alloca ")), err
}

// measureUses times the pass alone, explain and the library.
func (b *bench) measureUses(f *figures) error {
	log.Println("timing the pass alone, explain and the library")
	for _, r := range f.suites[0].tuned {
		plain, _ := b.commands(r.path, formats[0])
		costs, err := b.race(b.runs, plain, command{b.sroa, "explain", r.path, "-o", b.out()}, command{b.library, r.path, b.out()})
		if err != nil {
			return err
		}
		f.explain = append(f.explain, pair{costs[1].wall, costs[0].wall})
		f.library = append(f.library, pair{costs[2].wall, costs[0].wall})
		ours, theirs := make([]float64, b.runs), make([]float64, b.runs)
		for n := range b.runs {
			if ours[n], err = (command{b.library, r.path}).onOneCore().number(); err != nil {
				return err
			}
			if theirs[n], err = b.optPassTime(strings.TrimSuffix(r.path, ".ll") + ".bc"); err != nil {
				return err
			}
		}
		f.pass = append(f.pass, pair{median(ours), median(theirs)})
	}
	return nil
}

// The last time on a line of -time-passes is wall time.
var passTime = regexp.MustCompile(`(?m)([0-9.]+) \( *[0-9.]+%\) +(?:SROAPass|DominatorTreeAnalysis)$`)

func (b *bench) optPassTime(path string) (seconds float64, err error) {
	report, err := b.tool(command{"opt", "-passes=sroa", "-disable-verify", "-disable-output", "-time-passes", path}).output()
	if err != nil {
		return 0, err
	}
	lines := passTime.FindAllStringSubmatch(report, -1)
	if len(lines) != 2 {
		return 0, fmt.Errorf("expected the times of SROA and of the dominator tree in:\n%s", report)
	}
	for _, line := range lines {
		part, err := strconv.ParseFloat(line[1], 64)
		if err != nil {
			return 0, err
		}
		seconds += part
	}
	return seconds, nil
}

// eachWithOpt runs opt on the modules below $1, as many at once as there are cores, into $2.
const eachWithOpt = `cd "$1" && for d in *; do mkdir -p "$2/$d"; done &&
find . -name '*.ll' | xargs -P "$(nproc)" -I % "$3" -disable-verify -passes=sroa -S % -o "$2/%"`

func (b *bench) measureSmall(f *figures) error {
	log.Println("timing small modules")
	ours, theirs := b.commands("examples/ir/pair.ll", formats[0])
	costs, err := b.race(30*b.runs, ours, theirs)
	if err != nil {
		return err
	}
	f.tenLines = pair{costs[0].wall, costs[1].wall}

	folder := filepath.Join(b.inputs, "small")
	if costs, err = b.race(b.runs, command{b.sroa, "-out-dir", b.out(), folder}); err != nil {
		return err
	}
	f.many.ours = costs[0].wall
	if costs, err = b.race(1, command{"sh", "-c", eachWithOpt, "sh", folder, b.out(), theirs[0]}); err != nil {
		return err
	}
	f.many.theirs = costs[0].wall
	return nil
}

func (b *bench) measureHuge(f *figures) (err error) {
	log.Println("timing the large module")
	if f.huge, err = newRow(filepath.Join(b.inputs, "huge.ll")); err != nil {
		return err
	}
	ours, _ := b.commands(f.huge.path, formats[0])
	memory, err := b.peak(ours)
	if err != nil {
		return err
	}
	costs, err := b.race(b.runs, ours)
	if err != nil {
		return err
	}
	f.huge.ours = cost{costs[0].wall, costs[0].cpu, memory}
	return nil
}
