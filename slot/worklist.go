package slot

import (
	"context"
	"slices"
)

// A Remaining slot is one that a pass left as it was.
type Remaining[O, V, T comparable] struct {
	Allocation[O, V, T]
	Refusal[O]
}

// A worklist takes a pass to its fixed point. Rewriting one slot can free another, so refused slots are
// tried again in rounds. A slot is also tried again once the operation that it blames is rewritten:
// otherwise a chain of slots, each holding the address of the next, takes a round a link. Slots that have
// failed more often wait longer, so that one blocked by every link is not tried after each.
type worklist[O, V, T comparable] struct {
	queues    [4][]Allocation[O, V, T] // by the number of failures in this round
	remaining []Remaining[O, V, T]     // a zero Refusal marks one that is back in a queue
	waiters   []waiter                 // for each of remaining
	waiting   map[O]int                // a blamed operation's last waiter, as an index plus one
}

type waiter struct{ failures, earlier int }

func (w *worklist[O, V, T]) reset() {
	for i := range w.queues {
		w.queues[i] = w.queues[i][:0]
	}
}

func (w *worklist[O, V, T]) add(a Allocation[O, V, T]) { w.queues[0] = append(w.queues[0], a) }

// len returns the number of slots added. A run takes those first, in order.
func (w *worklist[O, V, T]) len() int { return len(w.queues[0]) }

// maxRounds bounds the rounds for a chain that blame does not reveal, as when each slot holds an index into the next.
const maxRounds = 32

// run calls step on the slots added until no call succeeds, or the rounds run out.
func (w *worklist[O, V, T]) run(ctx context.Context, step func(Allocation[O, V, T]) Refusal[O]) ([]Remaining[O, V, T], error) {
	for round := 1; ; round++ {
		stale, err := w.round(ctx, step)
		w.reset()
		for _, r := range w.remaining {
			if delete(w.waiting, r.Blame); r.Refused() {
				w.add(r.Allocation)
			}
		}
		if err != nil {
			return nil, err
		}
		if !stale || round == maxRounds {
			return slices.DeleteFunc(w.remaining, func(r Remaining[O, V, T]) bool { return !r.Refused() }), nil
		}
	}
}

// round empties the queues, and reports whether a slot was rewritten after another was refused.
func (w *worklist[O, V, T]) round(ctx context.Context, step func(Allocation[O, V, T]) Refusal[O]) (stale bool, err error) {
	w.remaining, w.waiters = w.remaining[:0], w.waiters[:0]
	var done [len(w.queues)]int
	for steps, q := 1, 0; q < len(w.queues); {
		if done[q] == len(w.queues[q]) {
			q++
			continue
		}
		if steps++; steps%256 == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		a := w.queues[q][done[q]]
		done[q]++
		if refusal := step(a); refusal.Refused() {
			w.wait(Remaining[O, V, T]{a, refusal}, min(q+1, len(w.queues)-1))
		} else {
			stale, q = len(w.remaining) > 0, 0
		}
	}
	return stale, nil
}

func (w *worklist[O, V, T]) wait(r Remaining[O, V, T], failures int) {
	if w.waiting == nil {
		w.waiting = map[O]int{}
	}
	w.remaining = append(w.remaining, r)
	w.waiters = append(w.waiters, waiter{failures, w.waiting[r.Blame]})
	w.waiting[r.Blame] = len(w.remaining)
}

// rewritten puts the slots that blame op back in a queue.
func (w *worklist[O, V, T]) rewritten(op O) {
	last := w.waiting[op]
	if last == 0 {
		return
	}
	delete(w.waiting, op)
	for i := last - 1; i >= 0; i = w.waiters[i].earlier - 1 {
		queue := &w.queues[w.waiters[i].failures]
		*queue = append(*queue, w.remaining[i].Allocation)
		w.remaining[i].Refusal = Refusal[O]{}
	}
}
