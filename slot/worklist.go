package slot

import "context"

// A Remaining slot is one that a pass left as it was.
type Remaining[O, V, T comparable] struct {
	Allocation[O, V, T]
	Refusal[O]
}

// A worklist takes a pass to its fixed point. Rewriting one slot can free another, so refused slots
// are tried again in rounds. A slot is also tried again as soon as the operation that it blames is
// rewritten: otherwise a chain of slots, each holding the address of the next, takes a round a link.
type worklist[O, V, T comparable] struct {
	queue     []Allocation[O, V, T]
	remaining []Remaining[O, V, T] // a zero Refusal marks one that is back in the queue
	waiting   map[O]int            // a blamed operation's last waiter, as an index in remaining plus one
	earlier   []int                // for each of remaining, the waiter before it
}

// run calls step on the queue until no call succeeds.
func (w *worklist[O, V, T]) run(ctx context.Context, step func(Allocation[O, V, T]) Refusal[O]) ([]Remaining[O, V, T], error) {
	for {
		w.remaining, w.earlier = w.remaining[:0], w.earlier[:0]
		stale := false // whether a slot was rewritten after another was refused
		for i := 0; i < len(w.queue); i++ {
			if i%256 == 255 && ctx.Err() != nil {
				w.waiting = nil
				return nil, ctx.Err()
			}
			a := w.queue[i]
			if refusal := step(a); refusal.Refused() {
				w.wait(Remaining[O, V, T]{a, refusal})
			} else if len(w.remaining) > 0 {
				stale = true
			}
		}
		w.queue = w.queue[:0]
		for _, r := range w.remaining {
			delete(w.waiting, r.Blame)
			if r.Refused() {
				w.queue = append(w.queue, r.Allocation)
			}
		}
		if !stale {
			return w.remaining, nil
		}
	}
}

func (w *worklist[O, V, T]) wait(r Remaining[O, V, T]) {
	if w.waiting == nil {
		w.waiting = map[O]int{}
	}
	w.remaining = append(w.remaining, r)
	w.earlier = append(w.earlier, w.waiting[r.Blame])
	w.waiting[r.Blame] = len(w.remaining)
}

// rewritten puts the slots that blame op back in the queue.
func (w *worklist[O, V, T]) rewritten(op O) {
	last := w.waiting[op]
	if last == 0 {
		return
	}
	delete(w.waiting, op)
	for i := last; i > 0; i = w.earlier[i-1] {
		w.queue = append(w.queue, w.remaining[i-1].Allocation)
		w.remaining[i-1].Refusal = Refusal[O]{}
	}
}
