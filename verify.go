package sroa

import (
	"cmp"
	"errors"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

// A checker is the pass verify on one goroutine. Like LLVM's tools, it only warns of a fault that
// is in debug information alone.
type checker struct {
	verifier ir.Verifier
	// warning is about the first such fault, which is in the function warned, or outside any.
	warning *diag.Error
	warned  *ir.Func
	flawed  *ir.Func // the latest function with such a fault
}

func (c *checker) module(m *ir.Module) error { return c.judge(c.verifier.Module(m), nil) }

func (c *checker) function(f *ir.Func) error { return c.judge(c.verifier.Func(f), f) }

func (c *checker) judge(err error, f *ir.Func) error {
	if !inDebugInfo(err) {
		return located(err)
	}
	c.flawed = f
	if c.warning == nil {
		at, ok := errors.AsType[*diag.Error](located(err))
		if !ok {
			at = &diag.Error{Message: err.Error()}
		}
		at.Message = "invalid debug info: " + at.Message
		c.warning, c.warned = at, f
	}
	return nil
}

// afterPass returns any fault that a pass has put into f, which was checked before it.
func (c *checker) afterPass(f *ir.Func) error {
	err := c.verifier.Func(f)
	if c.flawed == f && inDebugInfo(err) {
		return nil
	}
	return err
}

func inDebugInfo(err error) bool {
	fault, ok := err.(*ir.VerifyError)
	return ok && fault.DebugInfo
}

// firstWarning returns the warning that comes first in m, whichever worker met it, or nil.
func (r *run) firstWarning(m *ir.Module) *diag.Error {
	if r.outline.warning != nil || !r.verifies() {
		return r.outline.warning
	}
	for f := range m.Funcs() {
		for _, w := range r.workers {
			if w.checker.warned == f {
				return w.checker.warning
			}
		}
	}
	return nil
}

// located gives a verifier's error its place in the text, if the module was read from text. The
// function at fault must still be in memory.
func located(err error) error {
	fault, ok := err.(*ir.VerifyError)
	if !ok || fault.Global == nil {
		return err
	}
	if at := asm.ErrorAt(cmp.Or(fault.Instr.Value, fault.Global.Addr()), fault.Error()); at.Line != 0 {
		return at
	}
	return err
}
