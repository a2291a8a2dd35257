// Package interp is a reference interpreter for testing passes on LLVM IR. It runs one function
// in a made-up world and records a [Trace] of all that the world can see.
//
// Undef is tracked per bit, and poison per lane in values and per bit in memory. Fresh memory is
// undef. Each object lies at the least aligned address that its declaration allows, and so far from
// the others that an address names its object. Provenance thus survives a trip through integers.
//
// A pass may move locals, and may carry copied bytes in integers. The run of its [Input] allows for
// both, and the run of its [Output] gets no allowance:
//   - the address of a local is undef once it is cut up, computed with or observed;
//   - a memcpy or memmove to or from a local makes all its bytes poison if one of them is.
package interp

import (
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A Side says whether a function is the input or the output of the pass under test.
type Side bool

// The sides.
const (
	Input  Side = false
	Output Side = true
)

// maxSteps bounds the run of an input. Its output may take a hundred times as many.
const maxSteps = 5000

// A Fault is why a run stopped early.
type Fault struct {
	Instr ir.Instr
	Msg   string
	// Unsupported marks a limit of the interpreter, as opposed to undefined behaviour.
	Unsupported bool
}

func (f *Fault) Error() string { return fmt.Sprintf("%s, at %s", f.Msg, describe(f.Instr)) }

func describe(i ir.Instr) string {
	if i.IsNil() {
		return "the start"
	}
	n := 1
	for before := i.Prev(); !before.IsNil(); before = before.Prev() {
		n++
	}
	return fmt.Sprintf("the %s in line %d of block %%%s", i.Op(), n, i.Block().Name())
}

// A Machine runs one function at a time, reusing its memory. The zero Machine is ready to use.
type Machine struct {
	m     *ir.Module
	side  Side
	trace *Trace
	at    ir.Instr

	registers []value // by ID
	lanes     []lane  // the storage of values, which never change
	incoming  []value
	objects   []object
	cells     []cell // the storage of objects
	buffer    []cell
	globals   map[*ir.Global]uint64
	shared    []region // what any callee can reach

	// The world draws from its own stream, so that a freeze in the output does not disturb it.
	world, frozen rand.PCG
	x, y, z       big.Int
}

// Run calls f with the arguments, memory and callees that seed stands for, and fills trace.
func (x *Machine) Run(f *ir.Func, seed uint64, side Side, trace *Trace) (fault *Fault) {
	defer func() {
		r := recover()
		if fault, _ = r.(*Fault); fault == nil && r != nil {
			panic(r)
		}
	}()
	x.m, x.side, x.trace, x.at = f.Module(), side, trace, ir.Instr{}
	x.registers = scratch.Zeroed(x.registers, f.NumIDs())
	x.lanes, x.cells, x.shared = x.lanes[:0], x.cells[:0], x.shared[:0]
	x.objects = append(x.objects[:0], object{})
	trace.events, trace.cells = trace.events[:0], trace.cells[:0]
	x.world.Seed(seed, 1)
	x.frozen.Seed(seed, 2)
	x.makeWorld(f)

	steps := maxSteps
	if side == Output {
		steps *= 100
	}
	for block := f.Entry(); !block.IsNil(); {
		for x.at = block.First(); !x.at.Op().IsTerminator(); x.at = x.at.Next() {
			if op := x.at.Op(); op != ir.OpPhi && !op.IsDebug() {
				x.registers[x.at.ID()] = x.execute(x.at)
			}
			steps--
		}
		steps--
		x.require(steps > 0, "the function does not end")
		from := block
		if block = x.leave(x.at); !block.IsNil() {
			x.enter(block, from)
		}
	}
	return nil
}

// require stops the run for undefined behaviour unless ok.
func (x *Machine) require(ok bool, msg string) {
	if !ok {
		panic(&Fault{Instr: x.at, Msg: msg})
	}
}

func (x *Machine) unsupported(what string) *Fault {
	return &Fault{Instr: x.at, Msg: "the interpreter does not support " + what, Unsupported: true}
}

// leave runs a terminator and returns its target, or the zero Block at the end of the function.
func (x *Machine) leave(i ir.Instr) ir.Block {
	target := 0
	switch i.Op() {
	case ir.OpRet, ir.OpResume:
		x.trace.begin(i.Op().String(), i)
		for _, v := range i.Operands() {
			x.observe(v)
		}
		x.observeShared()
		return ir.Block{}
	case ir.OpBr:
		if i.NumOperands() == 3 {
			target = 2 - int(x.defined(i.Operand(0)))
		}
	case ir.OpSwitch:
		target = 1
		for n, on := 2, x.defined(i.Operand(0)); n < i.NumOperands(); n += 2 {
			if x.defined(i.Operand(n)) == on {
				target = n + 1
			}
		}
	case ir.OpInvoke:
		x.registers[i.ID()] = x.call(i)
		if target = i.NumOperands() - 3; x.oneIn(4) {
			target++
		}
	case ir.OpUnreachable:
		x.require(false, "control reaches unreachable")
	default:
		panic(x.unsupported(i.Op().String()))
	}
	return i.Operand(target).AsBlock()
}

// enter gives the phis of a block their values, all at once.
func (x *Machine) enter(block, from ir.Block) {
	x.incoming = x.incoming[:0]
	for phi := range block.Phis() {
		for n := range phi.NumIncoming() {
			if v, pred := phi.Incoming(n); pred == from {
				x.incoming = append(x.incoming, x.eval(v))
				break
			}
		}
	}
	phi := block.First()
	for _, v := range x.incoming {
		x.registers[phi.ID()], phi = v, phi.Next()
	}
}

func (x *Machine) execute(i ir.Instr) value {
	switch op := i.Op(); {
	case op.IsBinary():
		return x.binary(op, i.Flags(), i.Operand(0), i.Operand(1))
	case op.IsCast():
		return x.cast(op, i.Flags(), i.Operand(0), i.Type())
	case op == ir.OpGEP:
		return x.gep(i.Flags(), i.ElemType(), i.NumOperands(), i.Operand)
	case op == ir.OpAlloca:
		return x.alloca(i)
	case op == ir.OpLoad:
		return x.load(i)
	case op == ir.OpStore:
		x.store(i)
		return nil
	case op == ir.OpCall:
		return x.call(i)
	case op == ir.OpICmp:
		return x.compare(i)
	case op == ir.OpSelect:
		return x.choose(i)
	case op == ir.OpFreeze:
		return x.freeze(i.Operand(0))
	case op == ir.OpLandingPad:
		return x.fill(i.Type(), lane{})
	case ir.OpExtractElement <= op && op <= ir.OpInsertValue:
		return x.member(i)
	}
	panic(x.unsupported(i.Op().String()))
}
