// Package csmith tests the passes on random C programs: each must print the same checksum before
// and after. The programs and their checksums are kept in the user's cache directory.
package csmith

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/internal/testtool"
)

var (
	programs = flag.Int("programs", 3, "how many programs to test")
	first    = flag.Int("seed", 1, "the first seed to try")
	passes   = flag.String("passes", "sroa", "the pipeline under test")
	include  = flag.String("include", "/usr/include/csmith", "the folder of csmith.h")
)

// cacheName changes whenever prepare would make other files.
const cacheName = "csmith-1"

// A program that runs for longer than patience is taken not to end, and is skipped.
const patience = 2 * time.Second

// The forms of a program: as clang emits it, and after inlining, which brings the addresses of
// locals into other locals.
var forms = [...]string{"raw", "inlined"}

var errEnough = errors.New("enough programs")

func TestPrograms(t *testing.T) {
	for _, tool := range []string{"csmith", "clang-22", "opt-22", "lli-22"} {
		testtool.Path(t, tool)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = t.TempDir()
	}
	s := suite{ctx: t.Context(), cache: filepath.Join(cache, "sroa", cacheName), scratch: t.TempDir()}
	if err := os.MkdirAll(s.cache, 0o777); err != nil {
		t.Fatal(err)
	}

	type outcome struct {
		skipped bool
		fault   error
	}
	tested, skipped := 0, 0
	err = parallel.Ordered(t.Context(), 2**programs+10, min(*programs, parallel.Jobs(0)), func() func(int, *outcome) error {
		return func(job int, o *outcome) error {
			want, err := s.prepare(*first + job)
			if *o = (outcome{skipped: len(want) == 0}); !o.skipped {
				o.fault = s.compare(*first+job, want)
			}
			return err
		}
	}, func(_ int, o *outcome) error {
		if o.fault != nil {
			t.Error(o.fault)
		}
		if o.skipped {
			skipped++
		} else if tested++; tested == *programs {
			return errEnough
		}
		return nil
	})
	if !errors.Is(err, errEnough) {
		t.Errorf("only %d programs could be run: %v", tested, err)
	}
	t.Logf("%s on %d programs, each %s; %d more did not end", *passes, tested, forms, skipped)
}

type suite struct {
	ctx            context.Context
	cache, scratch string
}

func (s suite) path(seed int, suffix string) string {
	return filepath.Join(s.cache, strconv.Itoa(seed)+"."+suffix)
}

func (s suite) run(limit time.Duration, stdin []byte, name string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	// csmith writes platform.info where it runs, and a second csmith there may read it half written.
	dir, err := os.MkdirTemp(s.scratch, "")
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, name, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%.500s", name, errors.Join(ctx.Err(), err), &stderr)
	}
	return out, nil
}

// execute verifies and runs a module. The default JIT would optimise it, and hide or add faults.
func (s suite) execute(limit time.Duration, module []byte) ([]byte, error) {
	return s.run(limit, module, "lli-22", "-jit-kind=mcjit", "-O0")
}

// prepare returns what the program of a seed prints, or nothing if it does not end.
func (s suite) prepare(seed int) ([]byte, error) {
	want, err := os.ReadFile(s.path(seed, "want"))
	if !errors.Is(err, fs.ErrNotExist) {
		return want, err
	}
	source, err := s.run(time.Minute, nil, "csmith", "--seed", strconv.Itoa(seed), "--max-funcs", "5", "--max-array-dim", "2",
		"--max-array-len-per-dim", "4", "--max-block-depth", "4", "--max-struct-fields", "6", "--no-argc")
	if err != nil {
		return nil, err
	}
	debug := "-g0"
	if seed%4 == 0 {
		debug = "-g"
	}
	raw, err := s.run(time.Minute, source, "clang-22", "-w", "-O1", debug, "-Xclang", "-disable-llvm-passes",
		"-I", *include, "-S", "-emit-llvm", "-x", "c", "-", "-o", "-")
	if err != nil {
		return nil, err
	}
	if want, err = s.execute(patience, raw); errors.Is(err, context.DeadlineExceeded) {
		return nil, os.WriteFile(s.path(seed, "want"), nil, 0o666)
	} else if err != nil {
		return nil, err
	}
	inlined, err := s.run(time.Minute, raw, "opt-22", "-S", "-passes=cgscc(inline)", "-inline-threshold=600")
	if err == nil {
		err = errors.Join(os.WriteFile(s.path(seed, "raw.ll"), raw, 0o666), os.WriteFile(s.path(seed, "inlined.ll"), inlined, 0o666))
	}
	if err != nil {
		return nil, err
	}
	return want, os.WriteFile(s.path(seed, "want"), want, 0o666)
}

func (s suite) compare(seed int, want []byte) error {
	for _, form := range forms {
		path := s.path(seed, form+".ll")
		input, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var output bytes.Buffer
		if _, err := sroa.Transform(s.ctx, &output, path, input, sroa.Options{Passes: *passes, Jobs: 1}); err != nil {
			return err
		}
		got, err := s.execute(30*patience, output.Bytes())
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if !bytes.Equal(got, want) {
			return fmt.Errorf("%s: after %s it prints %q, and before it %q", path, *passes, got, want)
		}
	}
	return nil
}
