package explain

import (
	"strconv"
	"strings"

	"github.com/sroa/sroa/remark"
)

// The wording of a cause.
type wording struct {
	remarkName string // in LLVM's style
	reason     string
	remedy     string
}

var wordings = [...]wording{
	remark.Passed:        {"PassedToCall", "passed to a call", "inline the callee, or pass a copy or the value"},
	remark.AddressStored: {"AddressStored", "address stored", "store a copy of the value, or inline whatever reads that pointer"},
	remark.AddressUsed:   {"AddressUsed", "address used as a value", "do not compare, return or convert the address; use an index or a flag"},
	remark.RuntimeIndex:  {"RuntimeIndex", "run-time index", "unroll the loop, or mask the index to a small range"},
	remark.RuntimeLength: {"RuntimeLength", "copied or filled for a run-time length", "copy or fill a constant number of bytes"},
	remark.PointerMerge:  {"PointerMerge", "address merged with another pointer", "choose between the values, not between their addresses"},
	remark.Volatile:      {"Volatile", "volatile access", "drop volatile, or move the volatile field to a variable of its own"},
	remark.DynamicSize:   {"DynamicSize", "dynamic size", "give it a constant size"},
	remark.MixedTypes:    {"MixedTypes", "accessed as types that do not convert", "read it as the type that was written"},
	remark.TooCostly:     {"TooCostly", "too costly to hold in registers", "make it smaller, or copy only the fields that are needed"},
	remark.OptNone:       {"OptNone", "function is optnone", "compile with -O1 or above, or pass -ignore-optnone"},
	remark.NotAttempted:  {"NotAttempted", "not handled by the passes that ran", "end the pipeline with sroa (for MLIR, sroa and mem2reg)"},
	remark.UnknownUser:   {"UnsupportedUse", "used by an operation that cannot be rewritten", "lower that operation to loads and stores first"},
}

func wordsFor(cause remark.Cause) wording {
	if int(cause) < len(wordings) && cause != remark.None {
		return wordings[cause]
	}
	return wording{"Unknown", "no cause recorded", "report this as a bug"}
}

// words is wordsFor with the particulars of a slot.
func words(s *remark.Slot, names *names) wording {
	w := wordsFor(s.Cause)
	switch {
	case s.Cause == remark.Passed && s.Callee != "":
		w.reason = "passed to " + names.short(s.Callee)
	case s.Cause == remark.Passed:
		w.reason, w.remedy = "passed to an indirect call or inline assembly", "pass a copy or the value, or make the call direct and inline it"
	case s.Cause == remark.DynamicSize && s.Size >= 0:
		w.reason, w.remedy = "allocated at run time", "allocate it once, in the entry block"
	}
	return w
}

// subject names a slot by its variable if it has one.
func subject(s *remark.Slot) string {
	switch {
	case s.Variable == "":
		return s.Name
	case s.Partial:
		return s.Variable + " from byte " + strconv.FormatInt(s.Offset, 10)
	}
	return s.Variable
}

const longestBlame = 4096

// blame returns the instruction at fault. A call that is passed thousands of slots is to blame for
// each of them, so only its start is shown.
func blame(s *remark.Slot) string {
	if len(s.Blame) <= longestBlame {
		return s.Blame
	}
	return strings.ToValidUTF8(s.Blame[:longestBlame], "") + "..."
}

func sizeText(size int64) string {
	switch {
	case size < 0:
		return "size unknown"
	case size == 1:
		return "1 byte"
	}
	return strconv.FormatInt(size, 10) + " bytes"
}
