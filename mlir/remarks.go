package mlir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/dialect/llvm"
	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// record keeps the reasons that a pass gave for the slots it left.
func (w *worker) record(kind passKind, remaining []slot.Remaining[ir.Op, ir.Value, *ir.Type]) {
	for _, r := range remaining {
		if w.refusals[kind] == nil {
			w.refusals[kind] = map[ir.Op]slot.Refusal[ir.Op]{}
		}
		w.refusals[kind][r.Op] = r.Refusal
	}
}

// explain adds a remark for each allocator in a block of the named function, at any depth.
func (w *worker) explain(block ir.Block, function string, l *layout.Layout) {
	for op := range block.Ops() {
		if w.f.Model(op).Allocator != nil {
			w.f.SetLayout(l)
			w.out.slots = append(w.out.slots, w.remark(op, function))
		} else if op.NumRegions() > 0 {
			inner, _ := w.layoutIn(op, l) // a malformed layout is an error only where a pass needs it
			name := cmp.Or(op.Attr("sym_name").Unquoted(), function)
			for nested := range op.Blocks() {
				w.explain(nested, name, cmp.Or(inner, l))
			}
		}
	}
}

// refusal picks the more telling of the reasons that the passes gave. Promotion has the last word, except where
// it says only that the slot has not been split.
func (w *worker) refusal(op ir.Op) slot.Refusal[ir.Op] {
	if region, _ := op.Block().Region(); w.f.Unordered(op.Block()) {
		return slot.Refusal[ir.Op]{Cause: remark.UnknownUser, Blame: region.Owner()}
	}
	promotion, splitting := w.refusals[mem2reg][op], w.refusals[sroa][op]
	promotionStands, splittingStands := promotion.Refused() && !promotion.Blame.Erased(), splitting.Refused() && !splitting.Blame.Erased()
	switch {
	case splittingStands && (!promotionStands || promotion.Cause == remark.NotAttempted || promotion.Cause == remark.MixedTypes):
		return splitting
	case promotionStands && promotion.Cause != remark.NotAttempted:
		return promotion
	case promotionStands && !w.splittable(op): // so its accesses at an offset are of parts of a scalar
		return slot.Refusal[ir.Op]{Cause: remark.MixedTypes, Blame: promotion.Blame}
	case promotionStands:
		return promotion
	}
	if _, promotable := w.f.Model(op).Allocator.PromotableSlot(op); !promotable && !w.splittable(op) {
		return slot.Refusal[ir.Op]{Cause: remark.UnknownUser, Blame: op} // such as a memref with a layout
	}
	return slot.Refusal[ir.Op]{Cause: remark.NotAttempted, Blame: op}
}

func (w *worker) splittable(op ir.Op) bool {
	slots := w.f.Model(op).Allocator.AppendSlots(nil, op)
	return len(slots) > 0 && w.f.Aggregate(slots[0].Elem) != nil
}

// A blame is what remarks say of an operation.
type blame struct {
	text, callee string
	position     remark.Position
}

// maxBlame is the length at which the text of a blamed operation is cut off.
const maxBlame = 2000

// blame describes an operation once, as one long call may be blamed for many slots.
func (w *worker) blame(op ir.Op) blame {
	b, known := w.blamed[op]
	if known {
		return b
	}
	b = blame{w.f.Text(op), strings.Clone(op.Attr("callee").Unquoted()), w.position(op)}
	if len(b.text) > maxBlame {
		b.text = strings.ToValidUTF8(b.text[:maxBlame], "") + "..."
	}
	if intrinsic, ok := strings.CutPrefix(op.Name(), "llvm.intr."); ok {
		b.callee = "llvm." + intrinsic
	}
	if w.blamed == nil {
		w.blamed = map[ir.Op]blame{}
	}
	w.blamed[op] = b
	return b
}

// remark describes an allocator that remains. Its strings are copies, as the caller may reuse the source.
func (w *worker) remark(op ir.Op, function string) remark.Slot {
	refusal := w.refusal(op)
	size, dynamic := w.f.Model(op).Allocator.Size(op)
	if dynamic {
		refusal = slot.Refusal[ir.Op]{Cause: remark.DynamicSize, Blame: op}
	}
	blame := w.blame(refusal.Blame)
	r := remark.Slot{
		Function: strings.Clone(function), Name: w.f.Name(op.Result(0)), Position: w.position(op), Size: size,
		Cause: refusal.Cause, Blame: blame.text, BlamePosition: blame.position,
	}
	if r.Cause == remark.Passed {
		r.Callee = blame.callee
	}
	if variable, offset := llvm.Variable(op.Result(0)); variable.Valid() {
		r.Partial, r.Offset = offset >= 0, max(offset, 0)
		r.Variable = strings.Clone(variable.Field("name").Unquoted())
		if line, _ := variable.Field("line").Int(); line > 0 && variable.Field("file").Valid() {
			file := lex.Scanner{Src: variable.Field("file").At(0).Text} // "name" in "directory"
			r.Position = remark.Position{File: strings.Clone(lex.Unquote(file.Quoted())), Line: int(line)}
		}
	}
	return r
}

// position returns where an operation comes from: its location, or else, as in MLIR, its place in the input.
func (w *worker) position(op ir.Op) remark.Position {
	budget := 500
	if p, ok := w.filePosition(w.f.Location(op).Text, &budget); ok {
		return p
	}
	line, column := w.f.Source().Position(w.f.Offset(op))
	return remark.Position{File: w.f.Source().Name, Line: line, Column: column}
}

// filePosition finds the first "file":line:column in a location, within a budget of tokens. That is the
// innermost frame of a call site, and the first part of a fused location.
func (w *worker) filePosition(location string, budget *int) (remark.Position, bool) {
	for s := (lex.Scanner{Src: location}); !s.AtEnd() && *budget > 0; {
		*budget--
		switch s.Peek() {
		case '<': // the metadata of a fused location
			s.Balanced(nil)
		case '#':
			if name := s.Name('#'); name == "" {
				s.Pos++
			} else if p, ok := w.filePosition(w.f.Types.Aliases[name], budget); ok {
				return p, true
			}
		case '"':
			file := s.Quoted()
			if file == "" {
				return remark.Position{}, false
			}
			var numbers [2]int
			for i := 0; i < 2 && s.Byte(':'); i++ {
				numbers[i], _ = strconv.Atoi(s.Digits())
			}
			if numbers[0] > 0 {
				return remark.Position{File: strings.Clone(lex.Unquote(file)), Line: numbers[0], Column: numbers[1]}, true
			}
		default:
			if s.Word() == "" {
				s.Pos++
			}
		}
	}
	return remark.Position{}, false
}
