package bitstream

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Faults in the container.
var (
	ErrShort     = errors.New("a block or record runs past the end of what holds it")
	errAbbrev    = errors.New("an abbreviation is malformed")
	errUndefined = errors.New("a record uses an abbreviation that is undefined or malformed")
	errNumber    = errors.New("a number has more than 64 bits")
	errWidth     = errors.New("a block has an impossible entry width")
)

// maxAbbrevOps bounds the numbers that a record can yield without consuming input.
const maxAbbrevOps = 128

// A Block is the place of a block in a stream. Positions count bits.
type Block struct {
	ID         uint64
	Width      uint
	Start, End uint64
}

// Top returns the pseudo-block that holds the outermost blocks of data, after its magic number.
func Top(data []byte) Block {
	return Block{Width: topWidth, Start: 32, End: 8 * uint64(len(data))}
}

// An Entry says what Next found.
type Entry uint8

// The entries.
const (
	End      Entry = iota // the end of the block, or a fault: see Err
	Record                // Code, Ops and Blob hold it
	SubBlock              // Sub says where it is; the reader has stepped over it
)

// A Reader walks the entries of one block. Nested blocks are opened by other Readers, in any order
// and on any goroutine. It never allocates more than the bits that are really there can fill.
type Reader struct {
	Code uint64
	Ops  []uint64 // valid until the next call of Next
	Blob []byte
	Sub  Block
	Err  error

	data     []byte
	pos, end uint64
	width    uint
	abbrevs  []Abbrev
}

// Open starts on a block of data, given the abbreviations that it inherits.
func (r *Reader) Open(data []byte, b Block, inherited []Abbrev) {
	*r = Reader{Ops: r.Ops[:0], data: data, pos: b.Start, end: b.End, width: b.Width, abbrevs: slices.Clip(inherited)}
}

// Pos returns the position of the next entry.
func (r *Reader) Pos() uint64 { return r.pos }

// Abbrevs returns the abbreviations in force.
func (r *Reader) Abbrevs() []Abbrev { return r.abbrevs }

// Jump moves to the entry at pos.
func (r *Reader) Jump(pos uint64) { r.pos = min(pos, r.end) }

// Next reads the next record or nested block.
func (r *Reader) Next() Entry {
	for r.Err == nil {
		entry := Record
		switch id := r.fixed(r.width); id {
		case endBlock:
			entry = End
		case enterBlock:
			r.subBlock()
			entry = SubBlock
		case defineAbbrev:
			r.define()
			continue
		case unabbreviated:
			r.Code, r.Blob = r.VBR(6), nil
			r.Ops = r.vbrs(r.Ops[:0], r.count(6), 6)
		default:
			if !r.defines(id) {
				r.fail(errUndefined)
				break
			}
			r.abbreviated(r.abbrevs[id-firstAbbrev])
		}
		if r.pos > r.end {
			r.fail(ErrShort)
		}
		if r.Err == nil {
			return entry
		}
	}
	return End
}

// PeekCode returns the code of the next record, at less cost than reading it.
func (r *Reader) PeekCode() uint64 {
	pos := r.pos
	switch id := r.fixed(r.width); {
	case id == unabbreviated:
		r.Code = r.VBR(6)
	case r.defines(id):
		r.Code = r.scalar(r.abbrevs[id-firstAbbrev][0])
	default:
		r.pos = pos
		r.Next()
	}
	r.pos = pos
	return r.Code
}

// ReadInfo reads an InfoBlock, and returns the abbreviations that blocks inherit, by ID.
func ReadInfo(data []byte, b Block) (map[uint64][]Abbrev, error) {
	var r Reader
	r.Open(data, b, nil)
	info := map[uint64][]Abbrev{}
	var id uint64
	for {
		entry := r.Next()
		info[id], r.abbrevs = append(info[id], r.abbrevs...), nil
		if entry == End {
			return info, r.Err
		}
		if entry == Record && r.Code == SetBlockID && len(r.Ops) > 0 {
			id = r.Ops[0]
		}
	}
}

func (r *Reader) defines(id uint64) bool {
	return id-firstAbbrev < uint64(len(r.abbrevs)) && r.abbrevs[id-firstAbbrev] != nil
}

func (r *Reader) fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// peek returns at least 57 bits from pos on. Bits past the end of the data are zero, so that
// only Next has to look for the end.
func (r *Reader) peek(pos uint64) uint64 {
	if i := pos >> 3; i+8 <= uint64(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[i:i+8]) >> (pos & 7)
	}
	return r.peekTail(pos)
}

func (r *Reader) peekTail(pos uint64) uint64 {
	var tail [8]byte
	copy(tail[:], r.data[min(pos>>3, uint64(len(r.data))):])
	return binary.LittleEndian.Uint64(tail[:]) >> (pos & 7)
}

func (r *Reader) fixed(width uint) uint64 {
	v := r.peek(r.pos) & (1<<(width&63) - 1)
	r.pos += uint64(width)
	return v
}

// VBR reads a number in chunks of width bits, of which the highest says that more follow.
func (r *Reader) VBR(width uint) uint64 {
	more := uint64(1) << ((width - 1) & 63)
	var v uint64
	for shift := uint(0); shift < 64; shift += width - 1 {
		chunk := r.fixed(width)
		v |= chunk & (more - 1) << shift
		if chunk < more {
			return v
		}
	}
	r.fail(errNumber)
	return 0
}

// vbrs appends n numbers. It takes as many chunks from each load as that holds.
func (r *Reader) vbrs(ops []uint64, n int, width uint) []uint64 {
	ops = slices.Grow(ops, n)
	out := ops[len(ops) : len(ops)+n]
	width &= 63
	more := uint64(1) << ((width - 1) & 63)
	pos, bits, left := r.pos, uint64(0), uint(0)
	for i := range out {
		var v uint64
		for shift := uint(0); ; shift += width - 1 {
			if left < width {
				if shift >= 64 {
					r.fail(errNumber)
					return ops
				}
				bits, left = r.peek(pos), 57
			}
			chunk := bits
			bits >>= width
			left -= width
			pos += uint64(width)
			v |= chunk & (more - 1) << (shift & 63)
			if chunk&more == 0 {
				break
			}
		}
		out[i] = v
	}
	r.pos = pos
	return ops[:len(ops)+n]
}

// count reads the length of a list whose elements take at least width bits.
func (r *Reader) count(width uint) int {
	n := r.VBR(6)
	if n > r.end || r.pos+n*uint64(width) > r.end {
		r.fail(ErrShort)
		return 0
	}
	return int(n)
}

func (r *Reader) align() { r.pos = (r.pos + 31) &^ 31 }

func (r *Reader) subBlock() {
	id, width := r.VBR(8), r.VBR(4)
	r.align()
	words := r.fixed(32)
	r.Sub = Block{ID: id, Width: uint(width), Start: r.pos, End: r.pos + 32*words}
	r.pos = r.Sub.End
	if r.pos <= r.end && (width == 0 || width > 32) {
		r.fail(errWidth)
	}
}

func (r *Reader) define() {
	n := r.VBR(5)
	if n == 0 || n > maxAbbrevOps {
		r.fail(errAbbrev)
		return
	}
	a, ok := make(Abbrev, n), true
	for i := range a {
		if r.fixed(1) == 1 {
			a[i] = Op{Literal, r.VBR(8)}
			continue
		}
		op := Op{Kind: Kind(r.fixed(3))}
		switch op.Kind {
		case Fixed, VBR:
			op.Value = r.VBR(5)
			ok = ok && op.Value <= 32 && op != Op{VBR, 1}
			if op.Value == 0 {
				op.Kind = Literal
			}
		case Array:
			ok = ok && i > 0 && i == len(a)-2
		case Blob:
			ok = ok && i > 0 && i == len(a)-1
		case Char6:
			op.Value = 6
		default:
			ok = false
		}
		a[i] = op
	}
	// Zig defines malformed abbreviations, so like LLVM we object only when one is used.
	if last := a[n-1].Kind; !ok || n > 1 && a[n-2].Kind == Array && (last == Literal || last == Blob) {
		a = nil
	}
	r.abbrevs = append(r.abbrevs, a)
}

func (r *Reader) scalar(op Op) uint64 {
	switch op.Kind {
	case Fixed:
		return r.fixed(uint(op.Value))
	case VBR:
		return r.VBR(uint(op.Value))
	case Char6:
		return uint64(char6[r.fixed(6)&63])
	}
	return op.Value
}

func (r *Reader) abbreviated(a Abbrev) {
	r.Code, r.Blob = r.scalar(a[0]), nil
	ops := r.Ops[:0]
	for _, op := range a[1:] {
		switch op.Kind {
		case Fixed:
			ops = append(ops, r.fixed(uint(op.Value)))
		case VBR:
			ops = append(ops, r.VBR(uint(op.Value)))
		case Array:
			r.Ops = r.array(ops, a[len(a)-1])
			return
		case Blob:
			n := uint64(r.count(8))
			if r.align(); r.pos+8*n <= r.end {
				r.Blob = r.data[r.pos/8:][:n]
			}
			r.pos += 8 * n
			r.align()
		default:
			ops = append(ops, r.scalar(op))
		}
	}
	r.Ops = ops
}

func (r *Reader) array(ops []uint64, elem Op) []uint64 {
	width := uint(elem.Value) & 63
	n := r.count(width)
	if elem.Kind == VBR {
		return r.vbrs(ops, n, width)
	}
	ops = slices.Grow(ops, n)
	out := ops[len(ops) : len(ops)+n]
	for i := range out {
		out[i] = r.fixed(width)
	}
	if elem.Kind == Char6 {
		for i, c := range out {
			out[i] = uint64(char6[c&63])
		}
	}
	return ops[:len(ops)+n]
}
