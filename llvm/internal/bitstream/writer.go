package bitstream

import (
	"encoding/binary"
	"iter"
	"slices"
	"unsafe"
)

// A Writer appends blocks and records to a buffer.
type Writer struct {
	buf   []byte
	bits  uint64 // not yet in buf
	n     uint   // how many of them, under 8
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
	abbrevs []*Form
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

func (w *Writer) align() { w.Fixed(0, -(8*uint(len(w.buf))+w.n)&31) }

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

// Splice adds whole words, which it does not copy, where the stream is at the end of a word.
func (w *Writer) Splice(data []byte) {
	w.splices = append(w.splices, splice{len(w.buf), data})
	w.spliced += len(data)
}

// put adds at most loadBits bits to a stream, given as the three fields of a Writer that hold it.
// The buffer must have room for eight more bytes.
func put(buf []byte, pending uint64, n uint, v uint64, length uint) ([]byte, uint64, uint) {
	pending |= v << (n & 63)
	binary.LittleEndian.PutUint64(buf[len(buf):len(buf)+8], pending)
	n += length
	return buf[:len(buf)+int(n>>3)], pending >> (n & 56), n & 7
}

// room makes sure that the buffer can take so many calls of put.
func (w *Writer) room(puts int) {
	if need := 8 * (puts + 1); cap(w.buf)-len(w.buf) < need {
		w.buf = slices.Grow(w.buf, max(need, len(w.buf)))
	}
}

// Fixed writes v, which must fit, in width bits, at most 32.
func (w *Writer) Fixed(v uint64, width uint) {
	w.room(1)
	w.buf, w.bits, w.n = put(w.buf, w.bits, w.n, v, width)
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
func (w *Writer) Enter(id uint64, width uint, inherited []*Form) {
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
	w.scope.abbrevs = append(w.scope.abbrevs, NewForm(a))
	return Inherited(len(w.scope.abbrevs) - 1)
}

// Record writes a record with no abbreviation.
func (w *Writer) Record(code uint64, ops ...uint64) {
	w.Fixed(unabbreviated, w.scope.width)
	w.numbers([]uint64{code, uint64(len(ops))}, nil, &vbr6)
	w.numbers(ops, nil, &vbr6)
}

// Short writes a record by an abbreviation, which has a literal code and which the numbers fit.
// If it ends in a Blob, or an Array of bytes, text follows the numbers as the rest of that.
func (w *Writer) Short(id AbbrevID, ops []uint64, text string) {
	w.Fixed(uint64(id), w.scope.width)
	f := w.scope.abbrevs[id-firstAbbrev]
	steps := f.steps[1:]
	w.numbers(ops[:len(steps)], steps, nil)
	if f.tail == Literal {
		return
	}
	ops = ops[len(steps):]
	w.VBR(uint64(len(ops)+len(text)), 6)
	if f.tail == Blob {
		w.align()
		w.Splice(unsafe.Slice(unsafe.StringData(text), len(text)&^3))
		w.text(text[len(text)&^3:])
		w.align()
		return
	}
	w.numbers(ops, nil, &f.elem)
	w.text(text)
}

// numbers writes each by its own step, or else by s.
func (w *Writer) numbers(ops []uint64, steps []step, s *step) {
	w.room(len(ops))
	buf, pending, n := w.buf, w.bits, w.n
	for i, v := range ops {
		if i < len(steps) {
			s = &steps[i]
		}
		length := s.length(v)
		if (s.more<<1|s.stop)>>(length&63) == 0 || length > loadBits {
			w.buf, w.bits, w.n = buf, pending, n
			w.VBR(v, uint(s.width))
			w.room(len(ops) - i)
			buf, pending, n = w.buf, w.bits, w.n
			continue
		}
		buf, pending, n = put(buf, pending, n, s.encode(v, length), length)
	}
	w.buf, w.bits, w.n = buf, pending, n
}

func (w *Writer) text(text string) {
	w.room(len(text)/4 + 4)
	buf, pending, n := w.buf, w.bits, w.n
	for ; len(text) >= 4; text = text[4:] {
		buf, pending, n = put(buf, pending, n, uint64(text[0])|uint64(text[1])<<8|uint64(text[2])<<16|uint64(text[3])<<24, 32)
	}
	for i := range len(text) {
		buf, pending, n = put(buf, pending, n, uint64(text[i]), 8)
	}
	w.buf, w.bits, w.n = buf, pending, n
}
