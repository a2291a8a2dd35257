// Bench times sroa beside opt and mlir-opt, and rewrites the figures in the docs.
//
// Run it from the root of the repository, on a quiet Debian 12 machine:
//
//	go run ./bench
//
// The script corpus builds its inputs, once.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A bench is one run of the benchmark.
type bench struct {
	inputs  string // the folder that corpus fills
	scratch string
	sroa    string // the command
	library string // the program in bench/library
	llvm    string // the folder of LLVM's tools
	runs    int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.inputs, "inputs", filepath.Join(os.TempDir(), "sroa-bench"), "keep the inputs in this `folder`")
	flag.IntVar(&b.runs, "runs", 3, "time each command this many times, and take the median")
	update := flag.Bool("update", true, "rewrite the figures in README.md and docs")
	flag.Parse()
	if err := b.run(*update); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(update bool) (err error) {
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if b.scratch, err = os.MkdirTemp("", "sroa-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.prepare(); err != nil {
		return err
	}
	figures, err := b.measure()
	if err != nil {
		return err
	}
	sections := figures.sections()
	for _, s := range sections {
		fmt.Println(s.text)
	}
	if !update {
		return nil
	}
	return errors.Join(publish(sections), os.WriteFile("docs/speed.svg", []byte(figures.chart()), 0o644))
}

func (b *bench) prepare() error {
	b.sroa, b.library = filepath.Join(b.scratch, "sroa"), filepath.Join(b.scratch, "library")
	for _, step := range []command{
		{"bench/corpus", b.inputs},
		{"go", "build", "-o", b.sroa, "./cmd/sroa"},
		{"go", "build", "-o", b.library, "./bench/library"},
	} {
		process := exec.Command(step[0], step[1:]...)
		process.Stderr = os.Stderr
		if err := process.Run(); err != nil {
			return fmt.Errorf("%s: %w", step[0], err)
		}
	}
	folder, err := command{"llvm-config-22", "--bindir"}.output()
	b.llvm = strings.TrimSpace(folder)
	return err
}
