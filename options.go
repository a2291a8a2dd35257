package sroa

import (
	"fmt"
	"time"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/remark"
)

// Options say what to do. The zero Options run SROA on every core and keep the input's format.
type Options struct {
	// Passes is a pipeline in opt's syntax, such as "mem2reg,sroa<preserve-cfg>,verify". The passes
	// are sroa, sroa<modify-cfg>, sroa<preserve-cfg>, mem2reg, rvsdg-sroa and verify, and the
	// default is "sroa". For MLIR it is a list of sroa and mem2reg, by default both, or a pipeline
	// in mlir-opt's nested syntax.
	Passes string

	Input, Output Format
	// Jobs is the number of goroutines, or 0 for one on each core.
	Jobs int

	// DataLayout and Triple replace those of an LLVM module that is read.
	DataLayout, Triple string
	// IgnoreOptNone transforms functions marked optnone too.
	IgnoreOptNone bool
	// SkipPromotion makes the pass sroa split allocas and leave the pieces in memory.
	SkipPromotion bool
	// DisableVerify skips the check of dominance and phis that each function has before the passes.
	DisableVerify bool
	// VerifyEach checks the input, and each function again after each pass.
	VerifyEach bool

	// SplitInputFile treats the parts of an MLIR file between "// -----" lines as separate modules.
	SplitInputFile bool
	// MaxArray is the length of the longest array that MLIR's sroa and rvsdg-sroa split, or 0 for 16.
	MaxArray int

	// Explain says how much to record of the passes' decisions.
	Explain Detail
	// Time fills in [Result.Timings].
	Time bool
}

// A Detail is an amount of explanation.
type Detail uint8

// The amounts. Each includes those before it.
const (
	NoDetail Detail = iota
	Causes          // [Result.Slots]
	Plans           // [Result.Functions]
)

// A Result tells what the passes did.
type Result struct {
	Statistics []remark.Statistic
	// Timings has the time of each pass, added up over the goroutines, if [Options.Time] is set.
	Timings []Timing
	// OptNone is the number of functions left alone because they are marked optnone.
	OptNone int
	// Skipped are the functions that rvsdg-sroa copied through.
	Skipped []remark.Skip
	// Warnings name the MLIR functions that were copied through, or the first fault that the pass
	// verify found in debug information.
	Warnings []*diag.Error
	// MLIRStatistics is what mlir-opt's --mlir-pass-statistics would print.
	MLIRStatistics string

	// Slots are the stack slots that remain, in the order of the output.
	Slots []remark.Slot
	// Functions are the functions of an LLVM module that had allocas, in order.
	Functions []remark.Function
}

// A Timing is the time that one step took.
type Timing struct {
	Name     string
	Duration time.Duration
}

// An InternalError is a bug in this package, caught before it could end the program.
type InternalError struct {
	Pass, Function string // empty if the bug is in a reader or a writer
	Cause          string
}

func (e *InternalError) Error() string {
	if e.Pass == "" {
		return "internal error: " + e.Cause
	}
	return fmt.Sprintf("internal error in %s on @%s: %s", e.Pass, e.Function, e.Cause)
}

// catch is deferred, and turns a panic into an InternalError.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *parallel.Panic:
		*err = &InternalError{Cause: cause.Cause}
	default:
		*err = &InternalError{Cause: fmt.Sprint(cause)}
	}
}
