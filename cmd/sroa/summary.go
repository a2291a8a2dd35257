package main

import (
	"strconv"
	"time"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/explain"
	"github.com/sroa/sroa/remark"
)

// A summary adds up the results of the modules of one run.
type summary struct {
	statistics     []remark.Statistic
	mlirStatistics []string
	nanoseconds    []remark.Statistic // by the name of a pass
	optNone        int
	modules        []explain.Module // those with remarks
}

func (s *summary) add(name string, result *sroa.Result) {
	s.statistics = remark.AddStatistics(s.statistics, result.Statistics)
	s.optNone += result.OptNone
	if result.MLIRStatistics != "" {
		s.mlirStatistics = append(s.mlirStatistics, result.MLIRStatistics)
	}
	for _, t := range result.Timings {
		s.nanoseconds = remark.AddStatistics(s.nanoseconds, []remark.Statistic{{Pass: t.Name, Value: int64(t.Duration)}})
	}
	if len(result.Slots)+len(result.Functions)+len(result.Skipped) > 0 {
		s.modules = append(s.modules, explain.Module{File: name, Slots: result.Slots, Functions: result.Functions, Skipped: result.Skipped})
	}
}

func (c console) warn(result *sroa.Result) {
	for _, w := range result.Warnings {
		c.note("%v", &diag.Error{File: w.File, Line: w.Line, Column: w.Column, Message: "warning: " + w.Message})
	}
}

// report prints what the flags ask to know of a run.
func (t *transformer) report(s *summary, elapsed time.Duration) {
	if s.optNone > 0 {
		t.note("sroa: left %s alone, as clang marks all at -O0; -ignore-optnone transforms them", count(s.optNone, "optnone function"))
	}
	if t.mlirStats {
		for _, text := range s.mlirStatistics {
			t.note("%s", text)
		}
	}
	if t.stats {
		for _, c := range s.statistics {
			t.note("%10d %-10s - %s", c.Value, c.Pass, c.Name)
		}
	}
	if t.opts.Time {
		for _, pass := range s.nanoseconds {
			t.note("%10.3f ms  %s, over all threads", float64(pass.Value)/1e6, pass.Pass)
		}
		t.note("%10.3f ms  wall time, with reading and writing", elapsed.Seconds()*1e3)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
