package bitstream

import (
	"encoding/binary"
	"iter"
	"slices"
)

// A Writer appends blocks and records to a buffer.
type Writer struct {
	buf   []byte
	bits  uint64 // not yet in buf
	n     uint   // how many of them, under 32
	scope scope
	outer []scope

	// Long runs of bytes that exist already are not copied, but noted with their place in buf.
	splices []splice
	spliced int
}

type splice struct {
	at   int
	data []byte
}

type scope struct {
	width   uint
	start   int // in buf, just after the block's length
	spliced int // before the block
	abbrevs []Abbrev
}

// An AbbrevID names an abbreviation of the open block. Zero is none.
type AbbrevID uint8

// Inherited returns the ID of the i-th abbreviation that a block inherits.
func Inherited(i int) AbbrevID { return AbbrevID(firstAbbrev + i) }

// NewWriter returns a writer that appends to buf, within a block whose entries have the given
// width. Zero stands for the top level.
func NewWriter(buf []byte, width uint) *Writer {
	return &Writer{buf: buf, scope: scope{width: max(width, topWidth)}}
}

func (w *Writer) align() {
	if w.n > 0 {
		w.Fixed(0, 32-w.n)
	}
}

// Len pads the stream to a whole word and returns its length in bytes.
func (w *Writer) Len() int {
	w.align()
	return len(w.buf) + w.spliced
}

// Parts pads the stream to a whole word and yields its bytes.
func (w *Writer) Parts() iter.Seq[[]byte] {
	w.align()
	return func(yield func([]byte) bool) {
		from := 0
		for _, s := range w.splices {
			if s.at > from && !yield(w.buf[from:s.at]) || !yield(s.data) {
				return
			}
			from = s.at
		}
		yield(w.buf[from:])
	}
}

// Splice adds whole words, which it does not copy, where a block has just begun or ended.
func (w *Writer) Splice(data []byte) {
	w.splices = append(w.splices, splice{len(w.buf), data})
	w.spliced += len(data)
}

// Fixed writes v, which must fit, in width bits, at most 32.
func (w *Writer) Fixed(v uint64, width uint) {
	w.bits |= v << (w.n & 63)
	if w.n += width; w.n >= 32 {
		w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(w.bits))
		w.bits >>= 32
		w.n -= 32
	}
}

// VBR writes v in chunks of width bits.
func (w *Writer) VBR(v uint64, width uint) {
	more := uint64(1) << ((width - 1) & 63)
	for ; v >= more; v >>= (width - 1) & 63 {
		w.Fixed(v&(more-1)|more, width)
	}
	w.Fixed(v, width)
}

// Enter opens a block whose entries have the given width.
func (w *Writer) Enter(id uint64, width uint, inherited []Abbrev) {
	w.Fixed(enterBlock, w.scope.width)
	w.VBR(id, 8)
	w.VBR(uint64(width), 4)
	w.align()
	w.Fixed(0, 32)
	w.outer = append(w.outer, w.scope)
	w.scope = scope{width, len(w.buf), w.spliced, slices.Clip(inherited)}
}

// Exit closes the open block.
func (w *Writer) Exit() {
	w.Fixed(endBlock, w.scope.width)
	size := w.Len() - w.scope.start - w.scope.spliced
	binary.LittleEndian.PutUint32(w.buf[w.scope.start-4:], uint32(size/4))
	last := len(w.outer) - 1
	w.scope, w.outer = w.outer[last], w.outer[:last]
}

// EnterCopy opens a block that starts with the entries of b up to the position end. Only records
// without abbreviations may follow.
func (w *Writer) EnterCopy(data []byte, b Block, end uint64) {
	w.Enter(b.ID, b.Width, nil)
	w.Splice(data[b.Start/8 : end/32*4])
	if rest := uint(end % 32); rest > 0 {
		w.Fixed(uint64(binary.LittleEndian.Uint32(data[end/32*4:]))&(1<<rest-1), rest)
	}
}

// Define adds an abbreviation to the open block.
func (w *Writer) Define(a Abbrev) AbbrevID {
	w.Fixed(defineAbbrev, w.scope.width)
	w.VBR(uint64(len(a)), 5)
	for _, op := range a {
		if op.Kind == Literal {
			w.Fixed(1, 1)
			w.VBR(op.Value, 8)
			continue
		}
		w.Fixed(uint64(op.Kind)<<1, 4)
		if op.Kind == Fixed || op.Kind == VBR {
			w.VBR(op.Value, 5)
		}
	}
	w.scope.abbrevs = append(w.scope.abbrevs, a)
	return Inherited(len(w.scope.abbrevs) - 1)
}

// Record writes a record with no abbreviation.
func (w *Writer) Record(code uint64, ops ...uint64) {
	w.Fixed(unabbreviated, w.scope.width)
	w.VBR(code, 6)
	w.VBR(uint64(len(ops)), 6)
	for _, v := range ops {
		w.VBR(v, 6)
	}
}

// Short writes a record by an abbreviation, which has a literal code and which the numbers fit.
// If it ends in an Array or a Blob, text follows the numbers as the rest of that.
func (w *Writer) Short(id AbbrevID, ops []uint64, text string) {
	w.Fixed(uint64(id), w.scope.width)
	a := w.scope.abbrevs[id-firstAbbrev][1:]
	for i, op := range a {
		switch op.Kind {
		case Fixed:
			w.Fixed(ops[i], uint(op.Value))
		case VBR:
			w.VBR(ops[i], uint(op.Value))
		case Array:
			w.array(a[i+1], ops[i:], text)
			return
		case Blob:
			w.VBR(uint64(len(text)), 6)
			w.align()
			w.buf = append(w.buf, text...)
			w.buf = append(w.buf, "\x00\x00\x00"[:-len(text)&3]...)
		}
	}
}

func (w *Writer) array(elem Op, ops []uint64, text string) {
	w.VBR(uint64(len(ops)+len(text)), 6)
	for _, v := range ops {
		if elem.Kind == VBR {
			w.VBR(v, uint(elem.Value))
		} else {
			w.Fixed(v, uint(elem.Value))
		}
	}
	for i := range len(text) {
		w.Fixed(uint64(text[i]), uint(elem.Value))
	}
}
