package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A command is a program and its arguments.
type command []string

func (c command) with(args ...string) command { return slices.Concat(c, args) }

func (c command) onOneCore() command { return command{"taskset", "-c", "0"}.with(c...) }

func (c command) output() (string, error) {
	text, err := exec.Command(c[0], c[1:]...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(c, " "), err, text)
	}
	return string(text), nil
}

// number runs a command whose output ends in a number.
func (c command) number() (float64, error) {
	text, err := c.output()
	if err != nil {
		return 0, err
	}
	text = strings.TrimSpace(text)
	return strconv.ParseFloat(text[strings.LastIndexByte(text, '\n')+1:], 64)
}

// A cost is what one process took, in seconds and megabytes.
type cost struct{ wall, cpu, memory float64 }

// out is where commands write. It is removed before each run.
func (b *bench) out() string { return filepath.Join(b.scratch, "out") }

// peak returns the most memory that a command has resident. It asks GNU time, since a child of
// this process would inherit its high-water mark.
func (b *bench) peak(c command) (float64, error) {
	if err := os.RemoveAll(b.out()); err != nil {
		return 0, err
	}
	kibibytes, err := command{"time", "-f", "%M"}.with(c...).number()
	return kibibytes * 1024 / 1e6, err
}

// race times some commands in turn, a number of times, and returns the medians for each.
func (b *bench) race(runs int, commands ...command) ([]cost, error) {
	walls, cpus := make([][]float64, len(commands)), make([][]float64, len(commands))
	for range runs {
		for n, c := range commands {
			if err := os.RemoveAll(b.out()); err != nil {
				return nil, err
			}
			process := exec.Command(c[0], c[1:]...)
			start := time.Now()
			if err := process.Run(); err != nil {
				return nil, fmt.Errorf("%s: %w", strings.Join(c, " "), err)
			}
			walls[n] = append(walls[n], time.Since(start).Seconds())
			cpus[n] = append(cpus[n], (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds())
		}
	}
	costs := make([]cost, len(commands))
	for n := range costs {
		costs[n] = cost{wall: median(walls[n]), cpu: median(cpus[n])}
	}
	return costs, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func geomean[T any](items []T, value func(T) float64) float64 {
	sum := 0.0
	for _, item := range items {
		sum += math.Log(value(item))
	}
	return math.Exp(sum / float64(len(items)))
}
