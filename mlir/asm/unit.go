package asm

import (
	"fmt"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

// A Unit holds one item of a file at a time: its operations, and the text that they came from. It keeps
// its storage between items, so a goroutine should have one of its own and reuse it.
type Unit struct {
	ir.Body
	file   *File
	item   Item
	parsed bool // whether Body holds the item, which otherwise is copied
	parser parser
	origin ir.Op // of the operation built last

	// By the ID of an operation, value or block. Those made since parsing may have no entry.
	ops    []opText
	names  []valueName
	labels []blockLabel

	holes        []hole
	argumentLocs map[uint32]string
	nextNumber   uint64 // above every number that names a value
}

// An opText is what an operation was read from, starting at its name.
type opText struct {
	text      string
	def       *definition
	offset    int32 // of its results or name in the file; for a built one, that of its origin
	loc       int32 // where its location starts in text, if it has one
	firstHole int32
	numHoles  int32
	parts     int32 // what countParts gave when it was read
	generic   bool
	passes    bool // see CanPass
	built     bool
	implicit  bool // a terminator that the text left out
}

// A hole is a stretch of an operation's text that is written afresh if what it stands for has changed.
// Holes are in the order of the text. Those for lists may contain those for operands.
type hole struct {
	kind       holeKind
	start, end int32
	index      int32  // of the successor, the region, or the first operand of the list
	use, value uint32 // for an operand, its use and the value named
}

type holeKind uint8

const (
	operandHole holeKind = iota
	regionHole
	// The rest are lists, rewritten when the operation has gained an operand or a result.
	elseHole // where "else" and a region were left out
	successorHole
	operandsHole
	valuesHole
	initsHole
	iterArgsHole
	arrowHole
	bareArrowHole
	functionTypeHole
	segmentsHole
	casesHole
)

// A valueName is a name such as %x, or %x#1 if group is above 1. A value without one gets a number when it
// is first written.
type valueName struct {
	name          string
	member, group int32
	number        uint64
}

type blockLabel struct {
	label       string
	firstUse    int32 // the offset of the first branch to it
	place       int32 // among the blocks of its region
	unreachable bool  // see checkDominance
	unordered   bool  // see Unit.Unordered
	inHeader    bool  // an entry block whose arguments stand in the text of the operation
}

// NewUnit returns a unit for the items of a file.
func NewUnit(file *File, table *Table) *Unit {
	u := &Unit{file: file}
	u.Types = ir.NewTypes(file.Aliases)
	u.parser.init(u, table)
	return u
}

// Source returns the text that the unit's items come from.
func (u *Unit) Source() *Source { return u.file.Source }

// Parse replaces the unit's contents by an item. If that has no operations, the body is left empty and
// [Unit.Append] copies its text. The same goes, with a warning, for one that has an operation in a custom
// syntax that the table lacks.
func (u *Unit) Parse(item Item) (warning *diag.Error, err error) {
	u.reset(item)
	fault := item.fault
	if fault == nil && item.Ops {
		fault = catch(func() { u.parser.item(item) })
		u.parsed = fault == nil
	}
	if fault == nil {
		return nil, nil
	}
	if u.reset(item); fault.unknownOp != "" {
		if unbalanced := catch(u.checkBraces); unbalanced != nil {
			return nil, u.Source().ErrorAt(unbalanced.offset, unbalanced.message)
		}
		return u.Source().ErrorAt(fault.offset, fmt.Sprintf("cannot read the custom syntax of '%s', so the function "+
			"is copied unchanged; convert the file with mlir-opt --mlir-print-op-generic", fault.unknownOp)), nil
	}
	return nil, u.Source().ErrorAt(fault.offset, fault.message)
}

func (u *Unit) reset(item Item) {
	u.Reset()
	u.item, u.parsed, u.nextNumber, u.argumentLocs = item, false, 0, nil
	u.ops, u.names, u.labels, u.holes = u.ops[:0], u.names[:0], u.labels[:0], u.holes[:0]
}

// checkBraces makes sure that an item which cannot be read at least ends where it seems to.
func (u *Unit) checkBraces() {
	r := reader{Scanner: lex.Scanner{Src: u.Source().text[:u.item.end], Pos: u.item.start}}
	var closed bool
	for !r.AtEnd() {
		switch r.Peek() {
		case '{':
			if r.Pos, closed = skimBraces(r.Src, r.Pos); !closed {
				r.expected("'}'")
			}
		case '"':
			r.Pos, _ = lex.StringEnd(r.Src, r.Pos)
		default:
			r.Pos++
		}
	}
}

// Edit runs a change to the unit. Attributes are not checked when they are read, so one that is malformed may
// come to light only when [Unit.Build] is given text made from it. Edit returns that as an error.
func (u *Unit) Edit(change func() error) (err error) {
	if fault := catch(func() { err = change() }); fault != nil {
		return u.Source().ErrorAt(u.Offset(u.origin), "an attribute or type of this operation is malformed: "+fault.message)
	}
	return err
}

// Build makes an operation from its text, in which each bare % stands for the next of operands, and inserts
// it before the operation next. It takes the location of origin. It panics if the text is malformed, except within [Unit.Edit].
func (u *Unit) Build(next, origin ir.Op, text string, operands ...ir.Value) ir.Op {
	if loc := u.Location(origin); loc.Valid() {
		text += " " + loc.Text
	}
	u.origin = origin
	op := u.parser.build(next.Block(), next, text, operands)
	u.ops[op.ID()].offset, u.ops[op.ID()].built = u.ops[origin.ID()].offset, true
	return op
}

// Offset returns where an operation, or the one that it was built from, starts in the source.
func (u *Unit) Offset(op ir.Op) int { return int(u.ops[op.ID()].offset) }

// Location returns the loc(...) of an operation, if it has one.
func (u *Unit) Location(op ir.Op) ir.Attr {
	if t := &u.ops[op.ID()]; t.loc > 0 {
		return u.Types.Aliases.Attr(t.text[t.loc:])
	}
	return ir.Attr{}
}

// Built reports whether an operation was made by [Unit.Build] rather than read.
func (u *Unit) Built(op ir.Op) bool { return u.ops[op.ID()].built }

// CanPass reports whether values added to the edges of a terminator can be written.
func (u *Unit) CanPass(op ir.Op) bool { return u.ops[op.ID()].passes }

// Unordered reports whether a block has shown itself to be that of a graph region, by using a value before its
// definition. The order of its operations means nothing.
func (u *Unit) Unordered(block ir.Block) bool { return at(&u.labels, block.ID()).unordered }

// at returns the address of an entry of a side table, growing the table to hold it.
func at[T any](table *[]T, id uint32) *T {
	for int(id) >= len(*table) {
		var zero T
		*table = append(*table, zero)
	}
	return &(*table)[id]
}

// countParts counts an operation's results and operands, to tell whether it has gained any.
func countParts(op ir.Op) int32 {
	n := op.NumOperands() + op.NumResults()
	for i := range op.NumSuccessors() {
		n += op.Successor(i).NumOperands()
	}
	return int32(n)
}
