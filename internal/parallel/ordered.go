// Package parallel runs independent jobs on several goroutines and keeps their order.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// Jobs returns the number of workers that a user's setting asks for: every core if it is not positive.
func Jobs(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// backlog bounds the results that wait for an earlier one, per worker.
const backlog = 16

// Ordered runs jobs 0 to n-1 and passes their results to emit in order, one at a time.
//
// Each worker calls newWorker once and the returned function for each of its jobs. That function
// fills a result, which is either new or one that emit has finished with, so buffers are reused.
// A job should take well over a microsecond: batch smaller ones. The error returned is that of
// the earliest job that failed, whatever the scheduling. A panic on any worker is raised again on
// the caller's goroutine, where it can be recovered.
func Ordered[R any](ctx context.Context, n, workers int, newWorker func() func(job int, result *R) error, emit func(job int, result *R) error) error {
	return run(&queue[R]{ctx: ctx, jobs: make([]outcome[R], n), backlog: backlog, emit: emit}, workers, newWorker)
}

// OrderedByCost is Ordered for jobs whose costs are known roughly. A large job near the end starts
// ahead of its turn, or the other workers would run out of work and wait for it.
func OrderedByCost[R any](ctx context.Context, costs []int, workers int, newWorker func() func(job int, result *R) error, emit func(job int, result *R) error) error {
	q := &queue[R]{ctx: ctx, jobs: make([]outcome[R], len(costs)), order: startingOrder(costs, Jobs(workers)), backlog: backlog, emit: emit}
	return run(q, workers, newWorker)
}

// startingOrder starts each job while enough is left to keep the other workers busy for three times
// its cost, which allows for a poor estimate.
func startingOrder(costs []int, workers int) []int {
	order, left := make([]int, len(costs)), make([]int, len(costs))
	for job, after := len(costs)-1, 0; job >= 0; job-- {
		order[job], left[job] = job, max(after, 3*(workers-1)*costs[job])
		after += costs[job]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(left[b], left[a]) })
	return order
}

// Each is Ordered for jobs with no result, of which any number may finish ahead of a slow one.
func Each(ctx context.Context, n, workers int, newWorker func() func(job int) error) error {
	q := &queue[struct{}]{ctx: ctx, jobs: make([]outcome[struct{}], n), backlog: n, emit: func(int, *struct{}) error { return nil }}
	return run(q, workers, func() func(int, *struct{}) error {
		do := newWorker()
		return func(job int, _ *struct{}) error { return do(job) }
	})
}

func run[R any](q *queue[R], workers int, newWorker func() func(int, *R) error) error {
	q.workers, q.room.L = min(Jobs(workers), len(q.jobs)), &q.mu
	var wg sync.WaitGroup
	for range q.workers - 1 {
		wg.Go(func() { q.work(newWorker) })
	}
	if q.workers > 0 {
		q.work(newWorker)
	}
	wg.Wait()
	if q.panicked != nil {
		panic(q.panicked)
	}
	return q.err
}

type outcome[R any] struct {
	started bool
	result  *R
	err     error
}

type queue[R any] struct {
	ctx              context.Context
	order            []int // in which the jobs start, or nil for their own
	workers, backlog int
	emit             func(int, *R) error

	mu               sync.Mutex
	room             sync.Cond
	started, emitted int
	emitting         bool
	jobs             []outcome[R]
	free             []*R
	err              error
	panicked         *Panic
}

// A Panic is a worker's panic, on its way up the caller's stack.
type Panic struct {
	Cause string
	Stack []byte
}

func (p *Panic) Error() string { return p.Cause + "\n\n" + string(p.Stack) }

// catch is deferred by each worker, and stops the others if that one panics.
func (q *queue[R]) catch() {
	cause := recover()
	if cause == nil {
		return
	}
	p, ok := cause.(*Panic)
	if !ok {
		p = &Panic{fmt.Sprint(cause), debug.Stack()}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.panicked, q.err = p, p
	q.room.Broadcast()
}

func (q *queue[R]) work(newWorker func() func(int, *R) error) {
	defer q.catch()
	do := newWorker()
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.err == nil && q.started < len(q.jobs) {
		if q.started-q.emitted >= q.workers*q.backlog && q.jobs[q.emitted].started {
			q.room.Wait()
			continue
		}
		job := q.started
		if q.order != nil {
			job = q.order[job]
		}
		q.started++
		q.jobs[job].started = true
		var result *R
		if last := len(q.free) - 1; last >= 0 {
			result, q.free = q.free[last], q.free[:last]
		} else {
			result = new(R)
		}
		err := q.unlocked(func() error {
			if err := q.ctx.Err(); err != nil {
				return err
			}
			return do(job, result)
		})
		q.jobs[job].result, q.jobs[job].err = result, err
		q.drain()
	}
}

// drain emits what is ready. Workers take turns at this, so no goroutine is woken for it.
func (q *queue[R]) drain() {
	if q.emitting {
		return
	}
	q.emitting = true
	for q.err == nil && q.emitted < len(q.jobs) {
		job := q.emitted
		next := q.jobs[job]
		if next.result == nil {
			break
		}
		if next.err == nil {
			next.err = q.unlocked(func() error { return q.emit(job, next.result) })
		}
		q.free = append(q.free, next.result)
		q.emitted++
		q.err = cmp.Or(q.err, next.err)
		q.room.Broadcast()
	}
	q.emitting = false
}

func (q *queue[R]) unlocked(f func() error) error {
	q.mu.Unlock()
	defer q.mu.Lock()
	return f()
}
