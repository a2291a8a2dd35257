package bitstream

import "math/bits"

// A Form is an abbreviation made ready for use.
//
// Nearly all the time of reading and writing goes into numbers of a few chunks, whose lengths no
// processor predicts. So each number has a step, with masks that take up to four chunks at once
// and without a branch. See BenchmarkCorpus in package bitcode.
type Form struct {
	steps []step // the code, then the numbers before any Array or Blob
	tail  Kind   // Array or Blob, or else Literal
	elem  step   // of the Array
}

type step struct {
	more    uint64 // in a VBR, the top bit of each of the first chunks
	stop    uint64 // otherwise, the bit after the number
	mask    uint64 // the bits of a chunk that hold the number
	literal uint64
	width   uint8  // of a chunk
	payload uint8  // the bits in mask
	inverse uint16 // 2^10 over payload, rounded up; 0 if there is only ever one chunk
	kind    Kind
}

const (
	fastChunks = 4
	loadBits   = 56 // that one load or store moves, wherever they start in a byte
)

// vbr6 is the step of every number in a record that has no abbreviation.
var vbr6 = step{more: 0o40404040, mask: 31, width: 6, payload: 5, inverse: 1<<10/5 + 1, kind: VBR}

func newStep(op Op) step {
	s := step{kind: op.Kind, width: uint8(op.Value), payload: uint8(op.Value)}
	switch op.Kind {
	case Literal:
		return step{stop: 1, literal: op.Value}
	case VBR:
		s.payload--
		s.inverse = 1<<10/uint16(s.payload) + 1
		for end := op.Value; end <= min(fastChunks*op.Value, loadBits); end += op.Value {
			s.more |= 1 << (end - 1)
		}
	default:
		s.stop = 1 << op.Value
	}
	s.mask = 1<<s.payload - 1
	return s
}

// NewForm prepares a well-formed abbreviation.
func NewForm(a Abbrev) *Form {
	f := &Form{steps: make([]step, 0, len(a))}
	for i, op := range a {
		if op.Kind == Array {
			f.elem = newStep(a[i+1])
		}
		if op.Kind == Array || op.Kind == Blob {
			f.tail = op.Kind
			break
		}
		f.steps = append(f.steps, newStep(op))
	}
	return f
}

// decode returns the number that starts x and its length in bits, or 64 if it is too long for that.
func (s *step) decode(x uint64) (v uint64, length uint) {
	length = uint(bits.TrailingZeros64(^x&s.more<<1 | s.stop))
	x &= 1<<(length&63) - 1
	p := s.payload & 63
	m1 := s.mask << p
	m2 := m1 << p
	return s.literal | x&s.mask | x>>1&m1 | x>>2&m2 | x>>3&(m2<<p), length
}

// length returns the bits that v takes.
func (s *step) length(v uint64) uint {
	return uint(s.width) * (1 + uint(bits.Len64(v>>1))*uint(s.inverse)>>10)
}

// encode returns the bits of v, which has at most fastChunks chunks and the given length.
func (s *step) encode(v uint64, length uint) uint64 {
	w := s.width & 63
	m1 := s.mask << w
	m2 := m1 << w
	all := uint64(1)<<(length&63) - 1
	return (v&s.mask|v<<1&m1|v<<2&m2|v<<3&(m2<<w))&all | s.more&(all>>w)
}
