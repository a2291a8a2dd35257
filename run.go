package sroa

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/promote"
	"github.com/sroa/sroa/llvm/split"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/rvsdg/aggregate"
)

// A run is one pipeline at work on one LLVM module.
type run struct {
	opts    Options
	passes  pipeline
	outline checker // of what lies outside the function bodies

	mu      sync.Mutex
	workers []*worker
}

func newRun(opts Options) (*run, error) {
	passes, err := parsePipeline(opts.Passes)
	if opts.VerifyEach {
		passes = slices.Insert(passes, 0, pass{name: "verify", kind: passVerify})
	}
	return &run{opts: opts, passes: passes}, err
}

func (r *run) verifies() bool { return r.passes.has(passVerify) }

// start does the pipeline's work outside the function bodies.
func (r *run) start(m *ir.Module) error {
	if r.verifies() {
		return r.outline.module(m)
	}
	return nil
}

// functionsPerJob spreads the cost of handing out a job over enough work.
const functionsPerJob = 8

// each transforms the functions of m without writing them. finish disposes of a deferred body.
func (r *run) each(ctx context.Context, m *ir.Module, finish func(*ir.Loader, *ir.Func)) error {
	defined := slices.DeleteFunc(slices.Collect(m.Funcs()), (*ir.Func).IsDeclaration)
	jobs := slices.Collect(slices.Chunk(defined, functionsPerJob))
	err := parallel.Each(ctx, len(jobs), r.opts.Jobs, func() func(int) error {
		var loader ir.Loader
		transform := r.newTransform()
		return func(job int) error {
			for _, f := range jobs[job] {
				if err := loader.Load(f); err != nil {
					return err
				}
				if err := transform(f); err != nil {
					return err
				}
				finish(&loader, f)
			}
			return nil
		}
	})
	if err != nil {
		return err
	}
	return m.Err()
}

// A worker is the state of the passes on one goroutine.
type worker struct {
	*run
	splitters []*split.Pass // by position in the pipeline
	promoter  promote.Pass
	graphs    aggregate.Pass
	checker   checker
	explainer *explainer // nil unless explanations are wanted

	times   []time.Duration // by position in the pipeline
	optNone int
	skipped map[*ir.Func]error // by rvsdg-sroa
}

func (r *run) newTransform() func(*ir.Func) error {
	w := &worker{run: r, splitters: make([]*split.Pass, len(r.passes)), times: make([]time.Duration, len(r.passes))}
	w.graphs.MaxArray, w.skipped = r.opts.MaxArray, map[*ir.Func]error{}
	if r.opts.Explain != NoDetail {
		w.explainer = newExplainer(r.opts.Explain)
	}
	for n, p := range r.passes {
		if p.kind == passSROA {
			w.splitters[n] = split.New(split.Options{PreserveCFG: p.preserveCFG, SkipPromotion: r.opts.SkipPromotion, Explain: w.explainer != nil})
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.workers = append(r.workers, w)
	return w.transform
}

func (w *worker) transform(f *ir.Func) error {
	optNone := !w.opts.IgnoreOptNone && f.Attrs.Has("optnone")
	if w.explainer != nil && (optNone || !w.passes.has(passSROA)) {
		w.explainer.restart(f)
	}
	var flow *ir.Flow // for the first pass
	if !w.opts.DisableVerify && len(w.passes) > 0 && w.passes[0].kind != passVerify {
		var err error
		if flow, err = w.checker.verifier.SSA(f); err != nil {
			return located(err)
		}
	}
	leftAlone := false
	for n, p := range w.passes {
		if optNone && p.kind != passVerify {
			leftAlone = true
		} else if err := w.runPass(n, f, flow); err != nil {
			return err
		}
		flow = nil
	}
	if leftAlone {
		w.optNone++
	}
	if w.explainer != nil {
		w.explainer.finish(f, optNone)
	}
	return nil
}

func (w *worker) runPass(n int, f *ir.Func, flow *ir.Flow) (err error) {
	p := w.passes[n]
	defer func() {
		if cause := recover(); cause != nil {
			err = &InternalError{p.name, f.Name(), fmt.Sprint(cause)}
		}
	}()
	if w.opts.Time {
		defer func(start time.Time) { w.times[n] += time.Since(start) }(time.Now())
	}
	switch p.kind {
	case passVerify:
		return w.checker.function(f)
	case passMem2Reg:
		w.promoter.Run(f)
	case passRVSDG:
		if obstacle := w.graphs.Run(f); obstacle != nil {
			w.skipped[f] = obstacle
		} else if w.explainer != nil {
			w.explainer.restart(f) // every instruction is new
		}
	case passSROA:
		if w.explainer != nil {
			w.explainer.split(w.splitters[n], f)
		} else {
			w.splitters[n].RunWith(f, flow)
		}
	}
	if w.opts.VerifyEach {
		if err := w.checker.afterPass(f); err != nil {
			return &InternalError{p.name, f.Name(), err.Error()}
		}
	}
	return nil
}

// result gathers what the workers have recorded, in an order that does not depend on them.
func (r *run) result(m *ir.Module) *Result {
	result := &Result{}
	if warning := r.firstWarning(m); warning != nil {
		result.Warnings = append(result.Warnings, warning)
	}
	explained, skipped := map[*ir.Func]explanation{}, map[*ir.Func]error{}
	for _, w := range r.workers {
		result.OptNone += w.optNone
		result.Statistics = remark.AddStatistics(result.Statistics, w.statistics())
		maps.Copy(skipped, w.skipped)
		if w.explainer != nil {
			maps.Copy(explained, w.explainer.done)
		}
	}
	if len(explained)+len(skipped) > 0 {
		slots := 0
		for _, e := range explained {
			slots += len(e.slots)
		}
		result.Slots = slices.Grow(result.Slots, slots)
		for f := range m.Funcs() {
			if obstacle := skipped[f]; obstacle != nil {
				result.Skipped = append(result.Skipped, remark.Skip{Pass: "rvsdg-sroa", Function: f.Name(), Reason: obstacle.Error()})
			}
			e := explained[f]
			result.Slots = append(result.Slots, e.slots...)
			if e.function != nil {
				result.Functions = append(result.Functions, *e.function)
			}
		}
	}
	if r.opts.Time {
		for n, p := range r.passes {
			timing := Timing{Name: p.name}
			for _, w := range r.workers {
				timing.Duration += w.times[n]
			}
			result.Timings = append(result.Timings, timing)
		}
	}
	return result
}

func (w *worker) statistics() (list []remark.Statistic) {
	for _, p := range w.splitters {
		if p != nil {
			list = remark.AddStatistics(list, p.Stats.List())
		}
	}
	if w.passes.has(passMem2Reg) {
		list = append(list,
			remark.Statistic{Pass: "mem2reg", Name: "allocas promoted", Value: w.promoter.Stats.Promoted},
			remark.Statistic{Pass: "mem2reg", Name: "phis inserted", Value: w.promoter.Stats.Phis})
	}
	if w.passes.has(passRVSDG) {
		list = append(list, w.graphs.Stats.List()...)
	}
	return list
}
