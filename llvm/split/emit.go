package split

import (
	"fmt"
	"math/bits"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// An emitter builds the instructions that replace accesses. It folds each as it is made, and again
// once promotion has shown what its operands are.
type emitter struct {
	ir.Builder
	f *ir.Func
	m *ir.Module

	fresh    []ir.ID                      // to be folded, or erased if unused, by tidy
	ours     scratch.Map[ir.ID, struct{}] // conversions that stand for a trip through memory
	carriers scratch.Map[ir.ID, struct{}] // loads that stand for a part of a copy
	chain    []ir.ID
	deleted  int64

	aligns [64]*ir.AttrSet // by logarithm
}

func (e *emitter) reset(f *ir.Func) {
	if e.m != f.Module() {
		clear(e.aligns[:])
	}
	e.f, e.m, e.fresh, e.deleted = f, f.Module(), e.fresh[:0], 0
	e.ours.Clear()
	e.carriers.Clear()
}

// made returns what a new instruction with no side effects folds to.
func (e *emitter) made(v ir.Value) ir.Value {
	if folded := e.fold(v.Instr()); !folded.IsNil() {
		v.Instr().Erase()
		return folded
	}
	return e.foldLater(v)
}

// foldLater leaves a new instruction for tidy to fold.
func (e *emitter) foldLater(v ir.Value) ir.Value {
	e.ours.Set(v.ID(), struct{}{})
	e.fresh = append(e.fresh, v.ID())
	return v
}

func (e *emitter) erase(i ir.Instr) {
	i.Erase()
	e.deleted++
}

// maybeDead has tidy erase v if it is then unused.
func (e *emitter) maybeDead(v ir.Value) {
	if isPure(v) {
		e.fresh = append(e.fresh, v.ID())
	}
}

func isPure(v ir.Value) bool {
	switch op := v.Op(); op {
	case ir.OpGEP, ir.OpSelect, ir.OpPhi, ir.OpICmp, ir.OpFreeze, ir.OpExtractValue, ir.OpInsertValue,
		ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		return true
	default:
		return op.IsCast() || op.IsBinary()
	}
}

// tidy folds the fresh instructions, and erases those that nothing uses.
func (e *emitter) tidy() {
	for _, id := range e.fresh {
		e.foldChain(e.f.Value(id))
	}
	for len(e.fresh) > 0 {
		i := e.f.Instr(e.fresh[len(e.fresh)-1])
		e.fresh = e.fresh[:len(e.fresh)-1]
		if i.IsErased() || i.HasUses() {
			continue
		}
		for _, operand := range i.Operands() {
			if e.maybeDead(operand); e.carriers.Has(operand.ID()) {
				e.fresh = append(e.fresh, operand.ID())
			}
		}
		e.erase(i)
	}
}

// foldChain replaces v by what it folds to. That may fold in turn, and is followed to the end first,
// so that a use moves once. Unreachable code can make the chain a circle.
func (e *emitter) foldChain(v ir.Value) {
	for e.chain = e.chain[:0]; e.ours.Has(v.ID()) && !v.Instr().IsErased() && len(e.chain) < len(e.fresh); {
		folded := e.fold(v.Instr())
		if folded.IsNil() || folded == v {
			break
		}
		e.chain, v = append(e.chain, v.ID()), folded
	}
	for _, id := range e.chain {
		e.f.Value(id).ReplaceAllUses(v)
	}
}

func (e *emitter) cast(op ir.Op, v ir.Value, t *ir.Type) ir.Value {
	if v.Type() == t {
		return v
	}
	return e.made(e.Cast(op, v, t))
}

func (e *emitter) binary(op ir.Op, x, y ir.Value) ir.Value { return e.made(e.Binary(op, x, y)) }
func (e *emitter) freeze(v ir.Value) ir.Value              { return e.made(e.Freeze(v)) }

func (e *emitter) load(t *ir.Type, ptr ir.Value, align uint64) ir.Instr {
	i := e.Instr(ir.OpLoad, t, ptr)
	i.SetAlign(align)
	return i
}

func (e *emitter) store(v, ptr ir.Value, align uint64) ir.Instr {
	i := e.Instr(ir.OpStore, e.m.Void(), v, ptr)
	i.SetAlign(align)
	return i
}

// offset returns ptr plus some bytes.
func (e *emitter) offset(ptr ir.Value, bytes int64, inBounds bool) ir.Value {
	if bytes == 0 {
		return ptr
	}
	gep := e.Instr(ir.OpGEP, ptr.Type(), ptr, e.m.ConstInt(e.m.Int(analysis.IndexBits(ptr.Type())), bytes))
	gep.SetElemType(e.m.Int(8))
	if inBounds {
		gep.SetFlags(ir.InBounds)
	}
	return gep.Value
}

// accessAlign returns the alignment that an access claims for one of its pointers.
func accessAlign(access ir.Instr, operand int) uint64 {
	if access.Op() == ir.OpCall {
		return analysis.AlignAttr(access.ArgAttrs(operand))
	}
	return access.Align()
}

// setAccessAlign replaces all that an access claims for one of its pointers by an alignment.
func (e *emitter) setAccessAlign(access ir.Instr, operand int, align uint64) {
	if access.Op() != ir.OpCall {
		access.SetAlign(align)
		return
	}
	set := &e.aligns[bits.TrailingZeros64(align)]
	if *set == nil {
		*set = e.m.AttrSet(ir.Attr{Name: "align", Int: align})
	}
	if access.ArgAttrs(operand) != *set {
		access.SetArgAttrs(operand, *set)
	}
}

// resized adds a memset or a copy like call, with other operands and no metadata.
func (e *emitter) resized(call ir.Instr, to, from ir.Value, size uint64) ir.Instr {
	i := e.Instr(ir.OpCall, e.m.Void(), to, from, e.m.ConstInt(call.Operand(2).Type(), int64(size)), call.Operand(3), call.Callee())
	i.SetCallInfo(&ir.CallInfo{Signature: call.ElemType(), NumArgs: 4, Attrs: call.Attrs()})
	return i
}

func (e *emitter) length(size uint64) ir.Value { return e.m.ConstI64(int64(size)) }

// undefine does what a copy of uninitialised bytes would. Doing nothing would let old poison show
// where undef was due. Other passes drop a memset of undef, so outside the stack it writes zeros.
func (e *emitter) undefine(to ir.Value, size, align uint64) ir.Instr {
	filler := e.m.Zero(e.m.Int(8))
	if analysis.Object(to).Op() == ir.OpAlloca {
		filler = e.m.Undef(e.m.Int(8))
	}
	call := e.Memset(to, filler, e.length(size))
	e.setAccessAlign(call, 0, align)
	return call
}

// mark adds a lifetime marker like another, for an alloca of a given size.
func (e *emitter) mark(like, alloca ir.Instr, size uint64) {
	ptr := e.cast(ir.OpAddrSpaceCast, alloca.Value, like.Operand(like.NumArgs()-1).Type())
	if like.NumArgs() == 1 {
		e.Call(like.CalledFunc(), ptr)
		return
	}
	e.Call(like.CalledFunc(), e.m.ConstInt(like.Operand(0).Type(), int64(size)), ptr)
}

// mangle returns how a scalar or vector type is spelled in the name of an intrinsic.
func mangle(t *ir.Type) string {
	switch {
	case t.IsScalableVector():
		return fmt.Sprintf("nxv%d%s", t.Len(), mangle(t.Elem()))
	case t.IsVector():
		return fmt.Sprintf("v%d%s", t.Len(), mangle(t.Elem()))
	case t.IsPointer():
		return fmt.Sprintf("p%d", t.AddrSpace())
	case t.Kind() == ir.BFloatType:
		return "bf16"
	case t.Kind() == ir.PPCFP128Type:
		return "ppcf128"
	case t.IsFloat():
		return fmt.Sprintf("f%d", t.Bits())
	}
	return fmt.Sprintf("i%d", t.Bits())
}
