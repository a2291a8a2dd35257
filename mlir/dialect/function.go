package dialect

import (
	"cmp"
	"strings"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// A Function presents one region of a unit, usually a function's body, to the passes: it is a
// [slot.DestructurableIR], a [slot.PromotableIR] and a [slot.Flow]. It is for one goroutine.
type Function struct {
	*asm.Unit
	Layout *layout.Layout
	// Allocators and Modules are what the last call of Enter found in the region, at any depth.
	Allocators, Modules []ir.Op

	ops      []Op // by ir.Kind.Index, like models
	models   []Model
	blocks   []ir.Block
	numbers  scratch.Table[uint32, int32] // from a block's ID to its index in blocks
	opaque   scratch.Table[uint32, bool]  // by ID, the operations with a terminator that their model rejects
	measures map[*ir.Type]*Measure
}

// NewFunction returns a function for the regions of u, which must have been made with the registry's table.
func NewFunction(u *asm.Unit, r *Registry) *Function {
	f := &Function{Unit: u, ops: append([]Op{{}}, r.ops...), models: make([]Model, len(r.ops)+1)}
	for i := range f.ops {
		if model := f.ops[i].Model; model != nil {
			f.models[i] = model(f)
		}
	}
	f.SetLayout(layout.Default())
	return f
}

// SetLayout gives the sizes and byte order for what follows.
func (f *Function) SetLayout(l *layout.Layout) {
	if f.Layout == nil || l.String() != f.Layout.String() { // sibling modules often state the same one
		f.Layout, f.measures = l, map[*ir.Type]*Measure{}
	}
}

// Enter makes f stand for a region as it is now. Nested modules are left out, as they may have a layout of
// their own, and so are the allocators of a graph region, where no store comes before any load.
func (f *Function) Enter(region ir.Region) {
	f.Allocators, f.Modules, f.blocks = f.Allocators[:0], f.Modules[:0], f.blocks[:0]
	f.numbers.Clear()
	f.opaque.Clear()
	for block := range region.Blocks() {
		f.blocks = append(f.blocks, block)
	}
	for i := 0; i < len(f.blocks); i++ {
		block := f.blocks[i]
		f.numbers.Set(block.ID(), int32(i))
		block.Renumber()
		for op := range block.Ops() {
			switch {
			case f.Model(op).Allocator != nil:
				if !f.Unordered(block) {
					f.Allocators = append(f.Allocators, op)
				}
			case op.NumRegions() == 0:
			case op.Name() == "builtin.module":
				f.Modules = append(f.Modules, op)
			default:
				f.addBlocks(op)
			}
		}
	}
}

func (f *Function) addBlocks(op ir.Op) {
	endsWith := f.Model(op).EndsWith
	for block := range op.Blocks() {
		f.blocks = append(f.blocks, block)
		if endsWith != nil && !endsWith(block.Last()) {
			f.opaque.Set(op.ID(), true)
		}
	}
}

// Model returns the interfaces of an operation.
func (f *Function) Model(op ir.Op) *Model { return &f.models[op.Kind().Index] }

// Constant returns the value of an integer that is a constant, extended by its sign.
func (f *Function) Constant(v ir.Value) (int64, bool) {
	def, t := v.Def(), v.Type()
	if !def.Valid() || !f.ops[def.Kind().Index].Constant || t == nil || t.Kind != ir.Integer && t.Kind != ir.Index {
		return 0, false
	}
	value := def.Attr("value")
	n, ok := value.Int()
	// An llvm.mlir.constant may have an attribute narrower than its result, whose sign then counts unless it is an i1.
	attrBits := 0
	if _, text, typed := strings.Cut(value.Text, ":"); typed && ok {
		attrType, err := f.Types.Parse(strings.TrimSpace(text))
		if err != nil {
			return 0, false
		}
		attrBits = attrType.Bits
	}
	if attrBits == 1 {
		n, attrBits = n&1, 0
	}
	for _, bits := range [...]int{attrBits, t.Bits} {
		if bits > 0 && bits < 64 {
			n = n << (64 - bits) >> (64 - bits)
		}
	}
	return n, ok && (t.Bits <= 64 || n >= 0 || value.Text[0] == '-')
}

// Emit builds an operation in front of another, at its location, and returns the first result if there is
// one. Each bare % in text stands for the next of operands.
func (f *Function) Emit(before ir.Op, text string, operands ...ir.Value) ir.Value {
	if op := f.Build(before, before, text, operands...); op.NumResults() > 0 {
		return op.Result(0)
	}
	return ir.Value{}
}

// Block returns the block with the given number.
func (f *Function) Block(number int) ir.Block { return f.blocks[number] }

// Number returns the number of a block.
func (f *Function) Number(block ir.Block) int { return int(f.numbers.Get(block.ID())) }

// AppendUses implements [slot.IR].
func (f *Function) AppendUses(uses []Use, v ir.Value) []Use {
	for use := range v.Uses() {
		uses = append(uses, Use{Op: use.Op(), Operand: use.Index()})
	}
	return uses
}

// Escape implements [slot.IR].
func (f *Function) Escape(use Use) remark.Cause {
	if use.Operand < 0 {
		return remark.PointerMerge
	}
	if pointer := f.Model(use.Op).Pointer; pointer != nil {
		if _, constant := pointer.Offset(use.Op); !constant {
			return remark.RuntimeIndex
		}
		return remark.NotAttempted
	}
	return cmp.Or(f.ops[use.Op.Kind().Index].Escape, remark.UnknownUser)
}

// Removable implements [slot.IR].
func (f *Function) Removable(op ir.Op) slot.Removable[ir.Op, ir.Value] { return f.Model(op).Removable }

// Allocator implements [slot.DestructurableIR].
func (f *Function) Allocator(op ir.Op) slot.Allocator[ir.Op, ir.Value, *ir.Type, int] {
	return f.Model(op).Allocator
}

// Accessor implements [slot.DestructurableIR].
func (f *Function) Accessor(op ir.Op) slot.Accessor[ir.Op, ir.Value, *ir.Type, int] {
	return f.Model(op).Accessor
}

// SafeAccess implements [slot.DestructurableIR].
func (f *Function) SafeAccess(op ir.Op) slot.SafeAccess[ir.Op, ir.Value, *ir.Type, int] {
	return f.Model(op).SafeAccess
}

// PromotableAllocator implements [slot.PromotableIR].
func (f *Function) PromotableAllocator(op ir.Op) slot.PromotableAllocator[ir.Op, ir.Value, *ir.Type] {
	return f.Model(op).Allocator
}

// Access implements [slot.PromotableIR].
func (f *Function) Access(op ir.Op) slot.Access[ir.Op, ir.Value, *ir.Type] { return f.Model(op).Access }

// RegionOp implements [slot.PromotableIR].
func (f *Function) RegionOp(op ir.Op) slot.RegionOp[ir.Op, ir.Value, *ir.Type] {
	if f.opaque.Has(op.ID()) {
		return nil
	}
	return f.Model(op).RegionOp
}

// Observer implements [slot.PromotableIR].
func (f *Function) Observer(op ir.Op) slot.Observer[ir.Op, ir.Value] { return f.Model(op).Observer }

// View implements [slot.PromotableIR].
func (f *Function) View(use Use) (ir.Value, bool) {
	if pointer := f.Model(use.Op).Pointer; pointer != nil && use.Operand == 0 {
		offset, constant := pointer.Offset(use.Op)
		return use.Op.Result(0), constant && offset == 0
	}
	return ir.Value{}, false
}

// Erase implements [slot.PromotableIR].
func (f *Function) Erase(op ir.Op) { op.Erase() }

// NumBlocks implements [slot.Flow].
func (f *Function) NumBlocks() int { return len(f.blocks) }

// AppendSuccessors implements [slot.Flow].
func (f *Function) AppendSuccessors(blocks []int, block int) []int {
	if last := f.blocks[block].Last(); last.Valid() {
		for i := range last.NumSuccessors() {
			blocks = append(blocks, f.Number(last.Successor(i).To()))
		}
	}
	return blocks
}

// Region implements [slot.Flow].
func (f *Function) Region(block int) (entry int, owner ir.Op) {
	region, _ := f.blocks[block].Region()
	return f.Number(region.Block(0)), region.Owner()
}

// Position implements [slot.PromotableIR].
func (f *Function) Position(op ir.Op) (block, order int) { return f.Number(op.Block()), op.Order() }

// Terminator implements [slot.Flow].
func (f *Function) Terminator(block int, t *ir.Type) (op ir.Op, passes bool) {
	op = f.blocks[block].Last()
	return op, f.CanPass(op) && (t.IsLLVM() || !strings.HasPrefix(op.Name(), "llvm."))
}

// AddArgument implements [slot.Flow].
func (f *Function) AddArgument(block int, t *ir.Type) ir.Value { return f.blocks[block].AddArgument(t) }

// Pass implements [slot.Flow].
func (f *Function) Pass(block, n int, v ir.Value) { f.blocks[block].Last().Successor(n).AddOperand(v) }
