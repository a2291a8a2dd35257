package layout

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// maxLength keeps short the lists that every question searches. Real layouts are under 300 bytes.
const maxLength = 4096

// Parse reads a data layout string, as the LangRef defines it under "Data Layout". It refuses one
// of more than 4096 bytes.
func Parse(text string) (*Layout, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("the data layout is longer than the limit of %d bytes", maxLength)
	}
	l := Default()
	l.text = text
	if text == "" {
		return l, nil
	}
	for item := range strings.SplitSeq(text, "-") {
		if err := l.parseItem(item); err != nil {
			return nil, fmt.Errorf("data layout item %q: %w", item, err)
		}
	}
	return l, nil
}

func (l *Layout) parseItem(item string) error {
	if item == "" {
		return errors.New("expected a letter")
	}
	f := &fields{list: strings.Split(item[1:], ":")}
	switch item[0] {
	case 'e', 'E':
		l.bigEndian = item[0] == 'E'
		f.literal("")
	case 'i':
		l.ints = withScalar(l.ints, scalar{f.width(), f.align(false)})
		if l.Int(8).ABI != 1 {
			f.fail("i8 to be aligned to 8 bits")
		}
	case 'f':
		l.floats = withScalar(l.floats, scalar{f.width(), f.align(false)})
	case 'v':
		l.vectors = withScalar(l.vectors, scalar{f.width(), f.align(false)})
	case 'a':
		f.literal("", "0")
		l.aggregate = f.align(true)
	case 'p':
		l.parsePointer(f)
	case 'n':
		l.parseList(f)
	case 'A':
		l.allocaSpace = f.number()
	case 'P':
		l.programSpace = f.number()
	case 'G':
		l.globalSpace = f.number()
	case 'S':
		f.alignment(true)
	case 'F':
		if !strings.HasPrefix(item, "Fi") && !strings.HasPrefix(item, "Fn") {
			return errors.New("expected Fi or Fn")
		}
		f.list[0] = f.list[0][1:]
		f.alignment(false)
	case 'm':
		f.literal("")
		f.literal("e", "l", "o", "m", "x", "w", "a")
	case 's': // obsolete, and ignored by LLVM too
		return nil
	default:
		return errors.New("expected one of the letters e E i f v a p n A P G S F m")
	}
	if len(f.list) > 0 {
		f.fail("fewer fields")
	}
	return f.err
}

func (l *Layout) parsePointer(f *fields) {
	var p Pointer
	head, name, _ := strings.Cut(f.list[0], "(") // an address space may be given a name
	f.list[0] = strings.TrimLeft(head, "ue")
	p.NonIntegral = f.list[0] != head // unstable, or with state outside its bits
	f.list[0] = cmp.Or(f.list[0], "0")
	p.Space, p.Bits, p.Align = f.number(), f.width(), f.align(false)
	p.IndexBits = p.Bits
	if name != "" {
		l.names = append(l.names, spaceName{strings.TrimSuffix(name, ")"), p.Space})
	}
	if len(f.list) > 0 {
		p.IndexBits = f.width()
	}
	if p.IndexBits > p.Bits {
		f.fail("an index no wider than the pointer")
	}
	if p.Space != 0 {
		l.pointers = append(l.pointers, p)
		return
	}
	if p.NonIntegral {
		f.fail("address space 0 to be integral")
	}
	l.pointers[0] = p
}

// parseList reads the native widths "n8:16" or the non-integral address spaces "ni:1:2".
func (l *Layout) parseList(f *fields) {
	list := new([]uint32) // nothing asks for the native widths
	if f.list[0] == "i" {
		f.literal("i")
		list = &l.nonIntegral
	}
	for ok := true; ok; ok = len(f.list) > 0 {
		*list = append(*list, f.width())
	}
}

func withScalar(list []scalar, s scalar) []scalar {
	i, found := slices.BinarySearchFunc(list, s, func(a, b scalar) int { return cmp.Compare(a.bits, b.bits) })
	if found {
		list[i] = s
		return list
	}
	return slices.Insert(list, i, s)
}

// fields consumes the colon-separated parts of one item and keeps the first fault.
type fields struct {
	list []string
	err  error
}

func (f *fields) fail(expected string) {
	if f.err == nil {
		f.err = errors.New("expected " + expected)
	}
}

func (f *fields) next() (field string) {
	if len(f.list) == 0 {
		f.fail("another field")
		return ""
	}
	field, f.list = f.list[0], f.list[1:]
	return field
}

func (f *fields) literal(allowed ...string) {
	if !slices.Contains(allowed, f.next()) {
		f.fail(fmt.Sprintf("one of %q", allowed))
	}
}

func (f *fields) number() uint32 {
	n, err := strconv.ParseUint(f.next(), 10, 24)
	if err != nil {
		f.fail("a number of at most 24 bits")
	}
	return uint32(n)
}

func (f *fields) width() uint32 {
	n := f.number()
	if n == 0 {
		f.fail("a number other than 0")
	}
	return n
}

func (f *fields) alignment(mayBeZero bool) uint64 {
	n := f.number()
	if n == 0 && mayBeZero {
		return 1
	}
	if n < 8 || n >= 1<<16 || bits.OnesCount32(n) != 1 {
		f.fail("an alignment of 8 bits times a power of two")
	}
	return uint64(n / 8)
}

func (f *fields) align(mayBeZero bool) Align {
	abi := f.alignment(mayBeZero)
	preferred := abi
	if len(f.list) > 0 {
		preferred = f.alignment(false)
	}
	if preferred < abi {
		f.fail("a preferred alignment no less than the ABI's")
	}
	return Align{abi, preferred}
}
