package ir

import (
	"fmt"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/layout"
)

// Verify checks every part of m and returns the first fault: a [*VerifyError], or the error of a
// deferred part that cannot be read. Deferred bodies stay deferred, except one that is at fault.
func Verify(m *Module) error {
	var v Verifier
	if err := v.Module(m); err != nil {
		return err
	}
	var loader Loader
	for f := range m.Funcs() {
		if err := loader.Load(f); err != nil {
			loader.Release(f)
			return err
		}
		if err := v.Func(f); err != nil {
			loader.Keep(f)
			return err
		}
		loader.Release(f)
	}
	return nil
}

// A VerifyError is a rule of LLVM IR that a module breaks.
type VerifyError struct {
	Global *Global // the variable or function at fault, or nil for the module as a whole
	Instr  Instr   // the instruction at fault, if any, valid while its body is in memory
	Msg    string
	// DebugInfo marks a fault in debug information alone. LLVM's tools warn of one and drop that
	// information.
	DebugInfo bool

	place string
}

// Error names the function, block and instruction, and the rule.
func (e *VerifyError) Error() string { return e.place + e.Msg }

// A Verifier checks a module piece by piece, reusing its memory, so each goroutine needs its own.
// The zero Verifier is ready to use. Its time is linear in what it checks.
//
// In a function body it checks that
//   - each block ends in its only terminator, and has its phis first and then any exception pad;
//   - operands belong to the function, have the right types, and dominate their uses;
//   - a phi has one value for each edge into its block;
//   - only unwind edges lead to exception pads, and they lead nowhere else;
//   - calls agree with their signatures, and attributes and attachments with what they are on;
//   - debug records and locations lie in the function's subprogram, and a fragment is a proper
//     part of its variable.
//
// Outside bodies it checks linkage, initialisers, aliases, signatures, attributes, module flags and
// the kinds of node that debug information refers to. It does not know the signatures of most
// intrinsics, nor the rules of particular targets, so LLVM's verifier refuses more.
type Verifier struct {
	m      *Module
	global *Global
	instr  Instr
	err    *VerifyError

	flow     Flow
	placed   scratch.Table[ID, struct{}] // the blocks and instructions of the function
	passed   []ID                        // by instruction, its block once the walk has passed it
	distant  []uint32                    // uses
	joins    []ID
	pads     scratch.Table[ID, ID]    // by block
	edges    scratch.Table[ID, int32] // by predecessor, the edges into the current block
	incoming scratch.Table[ID, phiEntry]
	entries  []int32 // by block, the edges from blocks that it does not dominate
	cases    []ID

	padType *Type

	// These last as long as the module is the same.
	seenConstants, seenNodes scratch.Table[uint32, struct{}]
	seenAttrs                map[attrUse]bool
	pending                  []Value
	aliases                  chains
	debug                    debugFacts
}

// Module checks all of m except the bodies of its functions.
func (v *Verifier) Module(m *Module) error {
	v.start(m, nil)
	// LLVM would infer the layout, and disagree with every size and offset computed here.
	_, known := layout.ForTriple(m.Triple)
	v.need(!known || m.layout.String() != "", "the module has a target triple and no data layout: see Module.SetTarget")
	for _, list := range m.NamedMetadata {
		v.checkNamedMetadata(list)
	}
	for _, v.global = range m.Globals {
		v.checkGlobal(v.global)
	}
	for _, f := range m.Declared() {
		v.global = &f.Global
		v.checkGlobal(v.global)
	}
	return v.result()
}

// Func checks the body of f, if that is in memory.
func (v *Verifier) Func(f *Func) error {
	v.start(f.m, &f.Global)
	if !f.Entry().IsNil() {
		v.checkGlobalAttachments(&f.Global)
		v.checkBody(f)
	}
	return v.result()
}

func (v *Verifier) start(m *Module, g *Global) {
	// After a fault, what has been seen is not known to be right.
	if v.m != m || v.err != nil || g == nil || v.seenAttrs == nil {
		v.m, v.debug, v.aliases, v.seenAttrs = m, newDebugFacts(m), chains{}, map[attrUse]bool{}
		v.seenConstants.Clear()
		v.seenNodes.Clear()
	}
	v.global, v.instr, v.err = g, Instr{}, nil
}

func (v *Verifier) result() error {
	if err := v.m.Err(); err != nil {
		return err
	}
	if v.err != nil {
		return v.err
	}
	return nil
}

// need reports ok, and records a fault at the current place if that is false.
func (v *Verifier) need(ok bool, msg string) bool {
	if !ok {
		v.fail(msg, false)
	}
	return ok
}

// needDebug is need for a rule of debug information. Where that is not enabled, the node at fault
// was reached from elsewhere and would survive dropping it.
func (v *Verifier) needDebug(ok bool, msg string) bool {
	if !ok {
		v.fail(msg, v.debug.enabled)
	}
	return ok
}

// fail keeps the first fault, but lets any other displace one in debug information.
func (v *Verifier) fail(msg string, debugInfo bool) {
	if v.err == nil || v.err.DebugInfo && !debugInfo {
		v.err = &VerifyError{Global: v.global, Instr: v.instr, Msg: msg, DebugInfo: debugInfo, place: v.place()}
	}
}

func (v *Verifier) broken() bool { return v.err != nil && !v.err.DebugInfo }

func (v *Verifier) place() string {
	switch {
	case v.global == nil:
		return ""
	case v.instr.IsNil():
		return "@" + v.global.name + ": "
	}
	block := v.instr.Block()
	where := "block %" + block.Name()
	if !block.HasName() {
		n := 0
		for k := block; k.id != 0; k = k.b.block(k.node().prev) {
			n++
		}
		where = fmt.Sprint("block ", n)
	}
	what := v.instr.Op().String()
	if v.instr.HasName() {
		what = "%" + v.instr.Name() + " = " + what
	}
	return fmt.Sprintf("@%s, %s, %s: ", v.global.name, where, what)
}
