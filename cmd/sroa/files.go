package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/sroa/sroa/internal/atomicfile"
)

// standardStream is the file name for standard input or output.
const standardStream = "-"

// onlyInput returns the one input of a command, which by default is standard input.
func onlyInput(inputs []string, tooMany string) (string, error) {
	switch len(inputs) {
	case 0:
		return standardStream, nil
	case 1:
		return inputs[0], nil
	}
	return "", errors.New(tooMany)
}

// read returns an input and its name in messages. A large file is mapped, for good, so this is not
// for runs over many files.
func (c console) read(path string) (name string, src []byte, err error) {
	if path == standardStream {
		if isTerminal(c.in) {
			c.note("sroa: reading standard input (-help lists the flags)")
		}
		src, err = io.ReadAll(c.in)
		return "<stdin>", src, err
	}
	src, err = mapFile(path)
	return path, src, err
}

// write gives fill standard output, or a file that is replaced only if fill succeeds.
func (c console) write(path string, fill func(io.Writer) error) error {
	if path == standardStream {
		return fill(c.out)
	}
	return atomicfile.Write(path, fill)
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

// interruptible returns a context that a signal cancels, so that unfinished files are removed.
// If that takes long, another signal ends the process at once.
func interruptible(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		defer signal.Stop(signals)
		select {
		case <-signals:
		case <-ctx.Done():
		}
		cancel()
		time.Sleep(time.Second) // timeout and make send one signal twice
	}()
	return ctx
}
