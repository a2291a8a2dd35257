// Package parallel runs independent jobs on several goroutines and keeps their order.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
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
	workers = min(Jobs(workers), n)
	q := &queue[R]{ctx: ctx, jobs: n, emit: emit, done: make([]outcome[R], workers*backlog)}
	q.room.L = &q.mu
	var wg sync.WaitGroup
	for range workers - 1 {
		wg.Go(func() { q.work(newWorker) })
	}
	if n > 0 {
		q.work(newWorker)
	}
	wg.Wait()
	if q.panicked != nil {
		panic(q.panicked)
	}
	return q.err
}

// Each is Ordered for jobs with no result.
func Each(ctx context.Context, n, workers int, newWorker func() func(job int) error) error {
	return Ordered(ctx, n, workers, func() func(int, *struct{}) error {
		run := newWorker()
		return func(job int, _ *struct{}) error { return run(job) }
	}, func(int, *struct{}) error { return nil })
}

type outcome[R any] struct {
	result *R
	err    error
}

type queue[R any] struct {
	ctx  context.Context
	jobs int
	emit func(int, *R) error

	mu               sync.Mutex
	room             sync.Cond
	started, emitted int
	emitting         bool
	done             []outcome[R] // a ring, by job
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
	run := newWorker()
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.err == nil && q.started < q.jobs {
		if q.started-q.emitted == len(q.done) {
			q.room.Wait()
			continue
		}
		job := q.started
		q.started++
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
			return run(job, result)
		})
		q.done[job%len(q.done)] = outcome[R]{result, err}
		q.drain()
	}
}

// drain emits what is ready. Workers take turns at this, so no goroutine is woken for it.
func (q *queue[R]) drain() {
	if q.emitting {
		return
	}
	q.emitting = true
	for q.err == nil {
		job := q.emitted
		next := q.done[job%len(q.done)]
		if next.result == nil {
			break
		}
		if next.err == nil {
			next.err = q.unlocked(func() error { return q.emit(job, next.result) })
		}
		q.done[job%len(q.done)] = outcome[R]{}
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
