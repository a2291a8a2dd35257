// Package remark describes what a pass declined to do, and why, in terms that suit every IR.
package remark

import "strconv"

// A Cause is the reason that a stack slot stayed in memory.
type Cause uint8

// The causes. The zero Cause means that the slot did not stay.
const (
	None          Cause = iota
	Passed              // its address is an argument of a call
	AddressStored       // its address is stored in memory
	AddressUsed         // its address is compared, returned, cast to an integer or otherwise used as a value
	RuntimeIndex        // it is accessed at an offset not known at compile time
	RuntimeLength       // it is copied or filled for a length not known at compile time
	PointerMerge        // its address meets another in a phi, select or block argument
	Volatile            // an access is volatile
	DynamicSize         // its size is not known at compile time
	MixedTypes          // its accesses have types that do not convert to one another
	TooCostly           // registers would make the code worse
	OptNone             // the function asks not to be optimised
	NotAttempted        // the passes that ran do not handle it
	UnknownUser         // an operation that is not understood uses it
)

var causeNames = [...]string{
	"none", "passed", "address-stored", "address-used", "runtime-index", "runtime-length", "pointer-merge",
	"volatile", "dynamic-size", "mixed-types", "too-costly", "optnone", "not-attempted", "unsupported-use",
}

// String returns a short name that scripts can rely on, such as "address-stored".
func (c Cause) String() string {
	if int(c) < len(causeNames) {
		return causeNames[c]
	}
	return "cause-" + strconv.Itoa(int(c))
}

// A Position is a place in the source program. Line is 0 where it is unknown.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column", without the parts that are unknown.
func (p Position) String() string {
	if p.Line == 0 {
		return ""
	}
	text := p.File + ":" + strconv.Itoa(p.Line)
	if p.Column != 0 {
		text += ":" + strconv.Itoa(p.Column)
	}
	return text
}

// A Slot is a stack slot that remains after the passes.
type Slot struct {
	Function string // the symbol, as in the IR
	Name     string // the slot in the IR, such as "%buf"
	Variable string // the source variable, if there is debug info
	Position Position
	Size     int64 // in bytes, or -1 if it is not known at compile time
	// Partial is set if the slot holds only a part of the variable, which begins at Offset bytes.
	Partial bool
	Offset  int64

	Cause         Cause
	Callee        string // for Passed, the symbol called; empty if the call is indirect
	Blame         string // the text of the instruction at fault
	BlamePosition Position
}

// A Skip is a function that a pass left as it was.
type Skip struct {
	Pass, Function string
	Reason         string // a clause, such as "it has exception handling"
}
