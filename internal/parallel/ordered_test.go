package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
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
