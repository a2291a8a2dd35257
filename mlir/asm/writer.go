package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/mlir/ir"
)

// Append appends the text of the unit to out, one operation to a line and without the comments between
// them. It fails if the result of an erased operation is still used.
func (u *Unit) Append(out *Output) error {
	w := writer{Unit: u, Output: out}
	if u.item.Module != nil {
		w.depth = u.item.Module.depth
	}
	if !u.parsed {
		w.indent(w.depth)
		w.copyItem()
		w.put("\n")
		return nil
	}
	w.operations(u.Top())
	if w.dangling.Valid() {
		return u.Source().ErrorAt(u.Offset(w.dangling), "this operation was erased, but its result is still used")
	}
	return nil
}

// copyItem copies the text of the item, but for the definitions in it, which are items of their own.
func (w *writer) copyItem() {
	text, done := w.Source().text, w.item.start
	for _, d := range w.item.inner {
		w.put(text[done:d.start])
		done = d.end
	}
	w.put(text[done:w.item.end])
}

// Text returns the text of an operation up to its first region, without its location.
func (u *Unit) Text(op ir.Op) string {
	w := writer{Unit: u, Output: &Output{}, brief: true}
	w.operation(op)
	return strings.TrimSpace(strings.TrimSuffix(w.String(), u.Location(op).Text))
}

// Name returns the name under which a value is written.
func (u *Unit) Name(v ir.Value) string {
	w := writer{Unit: u, Output: &Output{}}
	w.value(v)
	return w.String()
}

type writer struct {
	*Unit
	*Output
	depth    int
	brief    bool
	dangling ir.Op
}

// maxIndent keeps the text of deeply nested regions in proportion to their operations.
const maxIndent = 64

func (w *writer) indent(depth int) {
	for range min(depth, maxIndent) {
		w.bytes = append(w.bytes, ' ', ' ')
	}
}

// each writes n things with commas between them.
func (w *writer) each(n int, write func(i int)) {
	for i := range n {
		if i > 0 {
			w.put(", ")
		}
		write(i)
	}
}

func (w *writer) value(v ir.Value) {
	n := at(&w.names, v.ID())
	if n.name == "" {
		if n.number == 0 {
			w.nextNumber++
			n.number = w.nextNumber
		}
		w.bytes = strconv.AppendUint(append(w.bytes, '%'), n.number-1, 10)
		return
	}
	if w.put(n.name); n.group > 1 {
		w.bytes = strconv.AppendInt(append(w.bytes, '#'), int64(n.member), 10)
	}
}

func (w *writer) operations(block ir.Block) {
	for op := range block.Ops() {
		if !w.ops[op.ID()].implicit || op.NumOperands() > 0 {
			w.indent(w.depth)
			w.operation(op)
			w.bytes = append(w.bytes, '\n')
		}
	}
}

func (w *writer) operation(op ir.Op) {
	w.results(op)
	t := &w.ops[op.ID()]
	grown := countParts(op) != t.parts
	done := int32(0) // how much of the text has been written or replaced
	for _, h := range w.holes[t.firstHole : t.firstHole+t.numHoles] {
		if h.start < done || h.kind > regionHole && !grown {
			continue
		}
		if h.kind == operandHole && w.checked(w.Use(h.use).Value()).ID() == h.value {
			continue
		}
		w.put(t.text[done:h.start])
		if done = h.end; h.kind == regionHole && w.brief {
			return
		}
		w.fill(op, t, h)
	}
	w.put(t.text[done:])
}

// checked notes a value whose definition is gone.
func (w *writer) checked(v ir.Value) ir.Value {
	if def := v.Def(); def.Valid() && def.Erased() {
		w.dangling = def
	}
	return v
}

func (w *writer) results(op ir.Op) {
	for i := 0; i < op.NumResults(); i++ {
		if i > 0 {
			w.put(", ")
		}
		if n := at(&w.names, op.Result(i).ID()); n.name != "" && n.group > 1 {
			w.put(n.name + ":" + strconv.Itoa(int(n.group)))
			i += int(n.group) - 1
		} else {
			w.value(op.Result(i))
		}
	}
	if op.NumResults() > 0 {
		w.put(" = ")
	}
}

func (w *writer) fill(op ir.Op, t *opText, h hole) {
	index := int(h.index)
	switch h.kind {
	case operandHole:
		w.value(w.Use(h.use).Value())
	case regionHole:
		w.region(op.Region(index))
	case elseHole:
		w.put(" else ")
		w.region(op.Region(index))
	case successorHole:
		edge := op.Successor(index)
		if w.put(w.labels[edge.To().ID()].label); edge.NumOperands() > 0 {
			w.put("(")
			w.typedValues(edge.NumOperands(), edge.Operand)
			w.put(")")
		}
	case valuesHole:
		w.put(" ")
		w.typedValues(op.NumOperands()-index, func(i int) ir.Value { return op.Operand(index + i) })
	case initsHole, iterArgsHole:
		w.inits(op, index, h.kind == iterArgsHole)
	case arrowHole:
		w.put(" -> (")
		w.types(op.NumResults(), op.Result)
		w.put(")")
	case bareArrowHole:
		w.put(" -> ")
		w.types(op.NumResults(), op.Result)
	case operandsHole:
		operands := w.genericOperands(op)
		w.each(len(operands), func(i int) { w.value(w.checked(operands[i])) })
	case functionTypeHole:
		operands := w.genericOperands(op)
		w.put("(")
		w.types(len(operands), func(i int) ir.Value { return operands[i] })
		w.put(") -> (")
		w.types(op.NumResults(), op.Result)
		w.put(")")
	case segmentsHole:
		w.sizes(segmentsOf(op, t.def.Segments))
	case casesHole:
		w.sizes(casesOf(op, t.def.Segments))
	}
}

func (w *writer) types(n int, value func(int) ir.Value) {
	w.each(n, func(i int) { w.put(value(i).Type().Text) })
}

func (w *writer) typedValues(n int, value func(int) ir.Value) {
	w.each(n, func(i int) { w.value(w.checked(value(i))) })
	w.put(" : ")
	w.types(n, value)
}

// inits pairs the operands from first on with the last arguments of the first region.
func (w *writer) inits(op ir.Op, first int, keyword bool) {
	entry, n := op.Region(0).Block(0), op.NumOperands()-first
	if w.put(" "); keyword {
		w.put("iter_args")
	}
	w.put("(")
	w.each(n, func(i int) {
		w.value(entry.Argument(entry.NumArguments() - n + i))
		w.put(" = ")
		w.value(w.checked(op.Operand(first + i)))
	})
	w.put(")")
	at(&w.labels, entry.ID()).inHeader = true
}

// genericOperands lists operands as the generic form does, with those of the successors among them.
func (w *writer) genericOperands(op ir.Op) (operands []ir.Value) {
	for i := range op.NumOperands() {
		operands = append(operands, op.Operand(i))
	}
	var passed []ir.Value
	for i := range op.NumSuccessors() {
		for edge, j := op.Successor(i), 0; j < edge.NumOperands(); j++ {
			passed = append(passed, edge.Operand(j))
		}
	}
	if len(passed) == 0 {
		return operands
	}
	leading := w.holes[w.ops[op.ID()].firstHole].index // that of the operandsHole
	return slices.Insert(operands, int(leading), passed...)
}

func (w *writer) sizes(sizes []int64) {
	if w.put("array<i32"); len(sizes) > 0 {
		w.put(": ")
	}
	w.each(len(sizes), func(i int) { w.bytes = strconv.AppendInt(w.bytes, sizes[i], 10) })
	w.put(">")
}

func (w *writer) region(region ir.Region) {
	w.put("{\n")
	for block := range region.Blocks() {
		label := *at(&w.labels, block.ID())
		if label.label == "" && !label.inHeader && block.NumArguments() > 0 {
			label.label = w.entryLabel(region)
		}
		if label.label != "" && !label.inHeader {
			w.header(block, label.label)
		}
		w.depth++
		w.operations(block)
		w.depth--
	}
	w.indent(w.depth)
	w.put("}")
}

// entryLabel names an entry block that has gained arguments.
func (w *writer) entryLabel(region ir.Region) string {
	label := "^bb0"
	for block := range region.Blocks() {
		if other := at(&w.labels, block.ID()).label; len(other) >= len(label) {
			label = "^_" + other[1:]
		}
	}
	return label
}

func (w *writer) header(block ir.Block, label string) {
	w.indent(w.depth)
	if w.put(label); block.NumArguments() > 0 {
		w.put("(")
		w.each(block.NumArguments(), func(i int) {
			v := block.Argument(i)
			w.value(v)
			w.put(": ")
			if w.put(v.Type().Text); w.argumentLocs[v.ID()] != "" {
				w.put(" " + w.argumentLocs[v.ID()])
			}
		})
		w.put(")")
	}
	w.put(":\n")
}
