package bitstream

import (
	"encoding/binary"
	"errors"
	"math/bits"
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
	// Skip has a bit for each code under 64 whose numbers are not wanted. Ops may then be empty.
	Skip uint64
	// Text has a bit for each code under 64 whose numbers end in a string. Where an abbreviation makes
	// that an Array of bytes, it comes in Blob, valid until the next call of Next, and not in Ops.
	Text uint64

	text     []byte
	data     []byte
	pos, end uint64
	width    uint
	// last is the final eight bytes of data, which start at lastPos.
	last, lastPos uint64
	recent        [8]struct {
		abbrev Abbrev
		form   *Form
	}
	abbrevs []*Form
}

// Open starts on a block of data, given the abbreviations that it inherits.
func (r *Reader) Open(data []byte, b Block, inherited []*Form) {
	r.Err, r.Skip, r.Text, r.data, r.pos, r.end, r.width, r.abbrevs = nil, 0, 0, data, b.Start, b.End, b.Width, slices.Clip(inherited)
	var last [8]byte
	from := max(len(data)-len(last), 0)
	copy(last[:], data[from:])
	r.last, r.lastPos = binary.LittleEndian.Uint64(last[:]), 8*uint64(from)
}

// Pos returns the position of the next entry.
func (r *Reader) Pos() uint64 { return r.pos }

// Abbrevs returns the abbreviations in force.
func (r *Reader) Abbrevs() []*Form { return r.abbrevs }

// Jump moves to the entry at pos.
func (r *Reader) Jump(pos uint64) { r.pos = min(pos, r.end) }

// Next reads the next record or nested block.
func (r *Reader) Next() Entry {
	for r.Err == nil {
		entry := Record
		switch id := r.fixed(r.width); {
		case r.defines(id):
			r.abbreviated(r.abbrevs[id-firstAbbrev])
		case id == unabbreviated:
			r.unabbreviated()
		case id == endBlock:
			entry = End
		case id == enterBlock:
			r.subBlock()
			entry = SubBlock
		case id == defineAbbrev:
			r.define()
			continue
		default:
			r.fail(errUndefined)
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
		r.Code = r.scalar(&r.abbrevs[id-firstAbbrev].steps[0])
	default:
		r.pos = pos
		r.Next()
	}
	r.pos = pos
	return r.Code
}

// ReadInfo reads an InfoBlock, and returns the abbreviations that blocks inherit, by ID.
func ReadInfo(data []byte, b Block) (map[uint64][]*Form, error) {
	var r Reader
	r.Open(data, b, nil)
	info := map[uint64][]*Form{}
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

// peek returns at least loadBits bits from pos on. Bits past the end of the data are zero, so that
// only Next has to look for the end.
func (r *Reader) peek(pos uint64) uint64 {
	if i := pos >> 3; i+8 <= uint64(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[i:i+8]) >> (pos & 7)
	}
	return r.last >> (pos - r.lastPos)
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

func (r *Reader) unabbreviated() {
	x := r.peek(r.pos)
	code, codeLength := vbr6.decode(x)
	n, length := vbr6.decode(x >> (codeLength & 63))
	if length += codeLength; length < 64 && r.pos+uint64(length)+6*n <= r.end {
		r.pos += uint64(length)
	} else {
		code, n = r.VBR(6), uint64(r.count(6))
	}
	r.Code, r.Blob = code, nil
	if r.Skip>>code&1 != 0 {
		r.Ops = r.Ops[:0]
		r.skip(int(n))
	} else {
		r.Ops = r.list(r.Ops[:0], int(n), &vbr6)
	}
}

// skip steps over n numbers in chunks of six bits, by counting the chunks that end one.
func (r *Reader) skip(n int) {
	const tops, length = 0o404040404040404040, 54
	for n > 0 && r.pos <= r.end {
		ends := ^r.peek(r.pos) & tops
		if count := bits.OnesCount64(ends); count < n {
			r.pos, n = r.pos+length, n-count
			continue
		}
		for range n - 1 {
			ends &= ends - 1
		}
		r.pos += uint64(bits.TrailingZeros64(ends)) + 1
		return
	}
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
	var storage [maxAbbrevOps]Op
	a, ok := Abbrev(storage[:n]), true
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
		r.abbrevs = append(r.abbrevs, nil)
	} else {
		r.abbrevs = append(r.abbrevs, r.formOf(a))
	}
}

// formOf is NewForm, but knows that one function after another defines the same few.
func (r *Reader) formOf(a Abbrev) *Form {
	known := &r.recent[len(a)%len(r.recent)]
	if !slices.Equal(known.abbrev, a) {
		known.abbrev, known.form = append(known.abbrev[:0], a...), NewForm(a)
	}
	return known.form
}

// scalar reads a number of any length.
func (r *Reader) scalar(s *step) uint64 {
	switch s.kind {
	case Fixed:
		return r.fixed(uint(s.width))
	case VBR:
		return r.VBR(uint(s.width))
	case Char6:
		return uint64(char6[r.fixed(6)&63])
	}
	return s.literal
}

func (r *Reader) abbreviated(f *Form) {
	if r.Code, r.Blob = f.steps[0].literal, nil; f.steps[0].kind != Literal {
		r.Code = r.scalar(&f.steps[0])
	}
	steps, pos := f.steps[1:], r.pos
	ops := slices.Grow(r.Ops[:0], len(steps))[:len(steps)]
	for i := range steps {
		s := &steps[i]
		v, length := s.decode(r.peek(pos))
		if length == 64 || s.kind == Char6 {
			r.pos = pos
			v, length = r.scalar(s), 0
			pos = r.pos
		}
		ops[i], pos = v, pos+uint64(length)
	}
	r.Ops, r.pos = ops, pos
	switch f.tail {
	case Array:
		if n, s := r.count(uint(f.elem.width)), &f.elem; r.Text>>r.Code&1 != 0 && s.kind != VBR && s.width <= 8 {
			r.Blob = r.bytes(n, s)
		} else {
			r.Ops = r.list(ops, n, s)
		}
	case Blob:
		n := uint64(r.count(8))
		if r.align(); r.pos+8*n <= r.end {
			r.Blob = r.data[r.pos/8:][:n]
		}
		r.pos += 8 * n
		r.align()
	}
}

// bytes reads n numbers of a fixed width of at most eight bits, seven to a load.
func (r *Reader) bytes(n int, s *step) []byte {
	r.text = slices.Grow(r.text[:0], n)[:n]
	width, mask := s.width&63, byte(s.mask)
	for chunk := range slices.Chunk(r.text, loadBits/8) {
		x := r.peek(r.pos)
		for i := range chunk {
			chunk[i], x = byte(x)&mask, x>>width
		}
		r.pos += uint64(len(chunk)) * uint64(width)
	}
	if s.kind == Char6 {
		for i, c := range r.text {
			r.text[i] = char6[c&63]
		}
	}
	return r.text
}

// list appends n numbers to ops.
func (r *Reader) list(ops []uint64, n int, s *step) []uint64 {
	ops = slices.Grow(ops, n)[:len(ops)+n]
	out, pos := ops[len(ops)-n:], r.pos
	if s.kind != VBR {
		for i := range out {
			out[i] = r.peek(pos) & s.mask
			pos += uint64(s.width)
		}
		if s.kind == Char6 {
			for i, c := range out {
				out[i] = uint64(char6[c&63])
			}
		}
	} else {
		for i := range out {
			v, length := s.decode(r.peek(pos))
			if length == 64 {
				r.pos = pos
				v, length = r.scalar(s), 0
				pos = r.pos
			}
			out[i], pos = v, pos+uint64(length)
		}
	}
	r.pos = pos
	return ops
}
