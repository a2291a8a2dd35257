// Package dialect connects MLIR to package slot. A dialect is a list of [Op]s, each with its syntax and
// the slot interfaces that it implements; the packages below this one define them. A [Function] answers
// the passes' questions from those lists.
package dialect

import (
	"slices"

	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// The types of package slot, for MLIR. An index is a field's number, or a memref's indices in row-major
// order made into one number.
type (
	Use            = slot.Use[ir.Op]
	Slot           = slot.Slot[ir.Value, *ir.Type]
	Allocation     = slot.Allocation[ir.Op, ir.Value, *ir.Type]
	Destructurable = slot.Destructurable[ir.Value, *ir.Type, int]
	Plan           = slot.Plan[ir.Value, *ir.Type, int]
	Subslots       = slot.Subslots[ir.Op, ir.Value, *ir.Type, int]
)

// An Op defines operations that are written alike and behave alike.
type Op struct {
	asm.Syntax
	// Escape is what it means for a slot that such an operation uses its address, where the model does not
	// say. If it is not set, the operation counts as not understood.
	Escape remark.Cause
	// Constant operations yield their attribute "value".
	Constant bool
	// Model, if set, gives the behaviour of the operations within a function.
	Model func(*Function) Model
}

// A Model holds the interfaces that an operation implements. The others are nil.
type Model struct {
	Allocator  Allocator
	Accessor   slot.Accessor[ir.Op, ir.Value, *ir.Type, int]
	SafeAccess slot.SafeAccess[ir.Op, ir.Value, *ir.Type, int]
	Access     slot.Access[ir.Op, ir.Value, *ir.Type]
	Removable  slot.Removable[ir.Op, ir.Value]
	RegionOp   slot.RegionOp[ir.Op, ir.Value, *ir.Type]
	Observer   slot.Observer[ir.Op, ir.Value]
	Pointer    Pointer
	// EndsWith, if set, tells which terminators RegionOp accounts for. With any other in its regions, the
	// operation counts as not understood.
	EndsWith func(terminator ir.Op) bool
}

// An Allocator is an operation that reserves stack memory.
type Allocator interface {
	slot.Allocator[ir.Op, ir.Value, *ir.Type, int]
	slot.PromotableAllocator[ir.Op, ir.Value, *ir.Type]
	// Size returns the bytes reserved, or -1 if they are not known. It reports whether the stack that op takes
	// depends on its operands, or on how often it runs.
	Size(op ir.Op) (bytes int64, dynamic bool)
}

// A Pointer is an operation whose result is an address computed from operand 0.
type Pointer interface {
	// Offset returns the distance from the operand to the result in bytes, if it is constant.
	Offset(op ir.Op) (int64, bool)
}

// A Registry is a set of dialects. It does not change, so goroutines may share it.
type Registry struct {
	ops   []Op
	table *asm.Table
}

// NewRegistry returns the registry of the given dialects.
func NewRegistry(dialects ...[]Op) *Registry {
	r := &Registry{ops: slices.Concat(dialects...)}
	syntaxes := make([]asm.Syntax, len(r.ops))
	for i := range r.ops {
		syntaxes[i] = r.ops[i].Syntax
	}
	r.table = asm.NewTable(syntaxes)
	return r
}

// Table returns the syntax of the registry's operations.
func (r *Registry) Table() *asm.Table { return r.table }

// WithPrefix puts operations in the dialect whose names start with prefix.
func WithPrefix(prefix string, ops ...Op) []Op {
	for i := range ops {
		ops[i].Prefix = prefix
	}
	return ops
}

// Plain defines operations that have only a syntax.
func Plain(names, format string) Op { return Op{Syntax: asm.Syntax{Names: names, Format: format}} }

// Escaping is like [Plain], for operations that are known to let an address escape.
func Escaping(cause remark.Cause, names, format string) Op {
	return Op{Syntax: asm.Syntax{Names: names, Format: format}, Escape: cause}
}

// Branch defines a terminator that passes values to its successors. [asm.Syntax] explains segments and
// cases.
func Branch(name, format, segments, cases string) Op {
	return Op{Syntax: asm.Syntax{Names: name, Format: format, Terminator: true, Segments: segments, Cases: cases}}
}

// Exit defines terminators without successors.
func Exit(cause remark.Cause, names, format string) Op {
	return Op{Syntax: asm.Syntax{Names: names, Format: format, Terminator: true}, Escape: cause}
}

// Constant defines an operation that yields its attribute "value".
func Constant(name, format string) Op {
	return Op{Syntax: asm.Syntax{Names: name, Format: format, Results: 1}, Constant: true}
}

// Discard is the [slot.Removable] of an operation that can go as long as its results do.
type Discard struct{}

// CanRemove passes the blocking use on to the results.
func (Discard) CanRemove(use Use, results []ir.Value) ([]ir.Value, bool) {
	for i := range use.Op.NumResults() {
		results = append(results, use.Op.Result(i))
	}
	return results, true
}

// Remove erases the operation.
func (Discard) Remove(use Use) { use.Op.Erase() }
