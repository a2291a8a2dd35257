package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
)

func TestOrderedStopsAtTheEarliestError(t *testing.T) {
	for workers := 1; workers <= 5; workers++ {
		next := 0
		err := Ordered(t.Context(), 1000, workers, func() func(int, *int) error {
			return func(job int, square *int) error {
				runtime.Gosched()
				*square = job * job
				if job >= 700 {
					return fmt.Errorf("job %d", job)
				}
				return nil
			}
		}, func(job int, square *int) error {
			if job != next || *square != job*job {
				t.Errorf("got %d for job %d, want job %d", *square, job, next)
			}
			next++
			return nil
		})
		if next != 700 || err == nil || err.Error() != "job 700" {
			t.Errorf("%d workers: emitted %d, error %v", workers, next, err)
		}
	}
}

func TestEachHonoursCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Each(ctx, 1000, 2, func() func(int) error {
		return func(int) error { cancel(); return nil }
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if p, ok := recover().(*Panic); !ok || p.Cause != "broken" {
			t.Errorf("recovered %v", p)
		}
	}()
	err := Each(t.Context(), 1000, 4, func() func(int) error {
		return func(job int) error {
			if job == 500 {
				panic("broken")
			}
			return nil
		}
	})
	t.Errorf("Each returned %v", err)
}

func TestLargeJobsStartEarlyAndAreEmittedInTurn(t *testing.T) {
	costs := slices.Concat(slices.Repeat([]int{1}, 500), slices.Repeat([]int{1e6}, 2), slices.Repeat([]int{1}, 5))
	if order := startingOrder(costs, 2); order[0] != 500 || order[1] != 501 || !slices.IsSorted(order[2:]) {
		t.Errorf("the jobs start in the order %v", order)
	}
	// Here more jobs start early than may wait for their turn.
	backwards := make([]int, 300)
	for n := range backwards {
		backwards[n] = len(backwards) - 1 - n
	}
	for workers := 1; workers <= 3; workers++ {
		next := 0
		q := &queue[int]{ctx: t.Context(), jobs: make([]outcome[int], len(backwards)), order: backwards, backlog: 2}
		q.emit = func(job int, result *int) error {
			if job != next || *result != job {
				t.Errorf("got %d for job %d, want job %d", *result, job, next)
			}
			next++
			return nil
		}
		err := run(q, workers, func() func(int, *int) error {
			return func(job int, result *int) error { *result = job; return nil }
		})
		if err != nil || next != len(backwards) {
			t.Errorf("%d workers: emitted %d, error %v", workers, next, err)
		}
	}
}

func TestEachDoesNotWaitForASlowJob(t *testing.T) {
	const jobs = 1000
	lastDone := make(chan struct{})
	err := Each(t.Context(), jobs, 2, func() func(int) error {
		return func(job int) error {
			switch job {
			case 0:
				<-lastDone
			case jobs - 1:
				close(lastDone)
			}
			return nil
		}
	})
	if err != nil {
		t.Error(err)
	}
}
