// Package slot splits stack slots into their elements and promotes them to SSA values, in any IR.
//
// The package knows no operation and no type. An IR describes its own through interfaces, after the
// memory slot interfaces of MLIR: [Destructurer] works on a [DestructurableIR] and [Promoter] on a
// [PromotableIR]. Each first asks every user of a slot what it can do, which changes nothing, and
// rewrites only once all have agreed.
//
// The type parameters are the IR's handles: O for operations, V for values, T for types and K for
// the indices that select an element. The interfaces take the operation as an argument, so one
// stateless value can serve every operation of a kind.
package slot

import "github.com/sroa/sroa/remark"

// A Slot is memory that holds one value of type Elem and is reached through Ptr.
type Slot[V, T comparable] struct {
	Ptr  V
	Elem T
}

// An Allocation is a slot and the operation that allocates it.
type Allocation[O, V, T comparable] struct {
	Op O
	Slot[V, T]
}

// A Use is one operand of an operation. The IR numbers operands as it likes.
type Use[O comparable] struct {
	Op      O
	Operand int
}

// A Refusal tells why a slot was left as it is. The zero Refusal means that it was not.
type Refusal[O comparable] struct {
	Cause remark.Cause
	Blame O
}

// Refused reports whether the slot was left as it is.
func (r Refusal[O]) Refused() bool { return r.Cause != remark.None }

// IR is what both passes need to know about the users of a pointer.
type IR[O, V comparable] interface {
	// AppendUses appends the uses of v, in an order that depends on the program alone.
	AppendUses(uses []Use[O], v V) []Use[O]
	// Removable describes op as a removable user, or returns nil.
	Removable(op O) Removable[O, V]
	// Escape classifies a use that no interface covers. It does not return remark.None.
	Escape(use Use[O]) remark.Cause
}

// A Removable operation can do without a slot's address, as a lifetime marker can.
type Removable[O, V comparable] interface {
	// CanRemove reports whether the blocking use can go. It appends to results the values that would
	// go with it, whose uses become blocking uses in turn.
	CanRemove(use Use[O], results []V) ([]V, bool)
	// Remove gets rid of the use, usually by erasing its operation. It is called once for each
	// operation. Any uses that the results still have are about to be removed too.
	Remove(use Use[O])
}

// removal collects blocking uses, and the uses that they are passed on to.
type removal[O, V comparable] struct {
	uses    []Use[O] // one for each operation, in the order found
	ops     set[O]
	passed  set[V]
	pending []Use[O]
	results []V
}

func (r *removal[O, V]) reset() {
	r.uses = r.uses[:0]
	r.ops.reset()
	r.passed.reset()
}

// add plans to remove a blocking use. If that use will not go, cause is the reason given, or else
// the IR is asked for one.
func (r *removal[O, V]) add(ir IR[O, V], use Use[O], cause remark.Cause) Refusal[O] {
	r.pending = append(r.pending[:0], use)
	for i := 0; i < len(r.pending); i++ {
		next, ok := r.pending[i], false
		if user := ir.Removable(next.Op); user != nil {
			r.results, ok = user.CanRemove(next, r.results[:0])
		}
		switch {
		case !ok && cause != remark.None:
			return Refusal[O]{cause, use.Op}
		case !ok:
			return Refusal[O]{ir.Escape(next), next.Op}
		}
		r.keep(next)
		for _, v := range r.results {
			if r.passed.add(v) {
				r.pending = ir.AppendUses(r.pending, v)
			}
		}
	}
	return Refusal[O]{}
}

func (r *removal[O, V]) keep(use Use[O]) {
	if r.ops.add(use.Op) {
		r.uses = append(r.uses, use)
	}
}

func (r *removal[O, V]) apply(ir IR[O, V]) {
	for i := len(r.uses) - 1; i >= 0; i-- {
		ir.Removable(r.uses[i].Op).Remove(r.uses[i])
	}
}
