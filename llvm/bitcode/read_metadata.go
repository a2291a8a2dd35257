package bitcode

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// An mdSpace is the numbered metadata of a module, or of a function, whose numbers go on from the
// module's. It knows where each entry lies, and decodes a node when that is first asked for.
type mdSpace struct {
	*source
	outer    *mdSpace
	first    uint64
	entries  []mdEntry
	segments []mdSegment
	handles  ir.MetadataRange

	// A writer may copy the bits of the first so many entries. What follows depends on the numbers
	// of a function's values, or on other things that change.
	copyable int
	sealed   bool
}

// An mdSegment is one metadata block.
type mdSegment struct {
	block   bitstream.Block
	abbrevs []*bitstream.Form
	end     uint64 // of its copyable entries, or 0
}

// An mdEntry is a kind in two bits, under the facts named there.
type mdEntry uint64

const (
	entryRecord mdEntry = iota // a position
	entryString                // a byte offset, then a length in 28 bits
	entryValue                 // the number of a value, then that of its type in 28 bits
)

const maxEntryLow = 1<<28 - 1

func newEntry(kind mdEntry, high, low uint64) mdEntry { return mdEntry(high<<30|low<<2) | kind }

func (e mdEntry) kind() mdEntry    { return e & 3 }
func (e mdEntry) position() uint64 { return uint64(e >> 2) }
func (e mdEntry) high() uint64     { return uint64(e >> 30) }
func (e mdEntry) low() uint64      { return uint64(e>>2) & maxEntryLow }

func valueEntry(c *cursor) mdEntry {
	t := atMost(c.next(), maxEntryLow, "type")
	return newEntry(entryValue, atMost(c.next(), math.MaxUint32, "value"), t)
}

// scan notes the entries of a block. It hands records that are no entries to other, if that is not nil.
func (sp *mdSpace) scan(c *cursor, b bitstream.Block, other func(*cursor)) {
	segment := mdSegment{block: b}
	// The writer has no abbreviations for these blocks to inherit.
	sp.sealed = sp.sealed || len(sp.info[blockMetadata]) > 0
	sp.open(c, b)
	c.Skip = ^uint64(1<<mdStrings | 1<<mdIndexOffset | 1<<mdIndex | 1<<mdKind | 1<<mdName | 1<<mdNamed | 1<<mdGlobal | 1<<mdValue)
	for pos := c.Pos(); c.nextRecord(); pos = c.Pos() {
		before, isNode := len(sp.entries), true
		switch c.Code {
		case mdStrings:
			sp.scanStrings(c)
		case mdIndexOffset:
			sp.scanIndex(c)
		case mdKind, mdName, mdGlobal:
			isNode, sp.sealed = false, true
			if other != nil {
				other(c)
			}
		case mdValue:
			e := valueEntry(c)
			sp.entries, isNode = append(sp.entries, e), sp.outer == nil
			sp.sealed = sp.sealed || sp.outer != nil && e.high() >= uint64(len(sp.values))
		case mdArgList:
			sp.entries, isNode = append(sp.entries, newEntry(entryRecord, 0, pos)), false
			sp.sealed = sp.sealed || sp.outer != nil
		default:
			if layoutOf(c.Code) == nil && c.Code != mdTuple && c.Code != mdDistinctTuple && c.Code != mdExpression {
				corrupt("unknown metadata record %d", c.Code)
			}
			sp.entries = append(sp.entries, newEntry(entryRecord, 0, pos))
		}
		if !sp.sealed {
			sp.copyable, segment.end = len(sp.entries), c.Pos()
		} else if isNode && len(sp.entries) > before {
			sp.copyable = 0 // an earlier node may refer to this one
		}
	}
	segment.abbrevs = c.Abbrevs()
	sp.segments = append(sp.segments, segment)
}

// scanStrings reads a record that has the lengths of many strings, and then their bytes.
func (sp *mdSpace) scanStrings(c *cursor) {
	count, split := c.next(), atMost(c.next(), uint64(len(c.Blob)), "offset of strings")
	var lengths bitstream.Reader
	lengths.Open(c.Blob[:split], bitstream.Block{End: 8 * split}, nil)
	start := uint64(cap(sp.data) - cap(c.Blob))
	at, end := start+split, start+uint64(len(c.Blob))
	sp.entries = slices.Grow(sp.entries, int(atMost(count, 8*split/6, "number of strings")))
	for range count {
		n := atMost(lengths.VBR(6), min(end-at, maxEntryLow), "length of a string")
		sp.entries = append(sp.entries, newEntry(entryString, at, n))
		at += n
	}
}

// scanIndex steps over the nodes of a block to the record that lists where each is.
func (sp *mdSpace) scanIndex(c *cursor) {
	pos := c.Pos()
	c.Jump(pos + atMost(c.next()|c.next()<<32, 8*uint64(len(sp.data)), "offset of an index"))
	if !c.nextRecord() || c.Code != mdIndex {
		corrupt("the index of the metadata is missing")
	}
	sp.entries = slices.Grow(sp.entries, len(c.Ops))
	for _, step := range c.Ops {
		pos += atMost(step, c.Pos()-pos, "step of an index")
		sp.entries = append(sp.entries, newEntry(entryRecord, 0, pos))
	}
}

func (sp *mdSpace) reserve() { sp.handles = sp.m.ReserveMetadata(len(sp.entries), sp) }

// find returns the space that has the entry with a number, and its place there.
func (sp *mdSpace) find(id uint64) (*mdSpace, int) {
	if id < sp.first {
		return sp.outer, int(id)
	}
	if id-sp.first >= uint64(len(sp.entries)) {
		corrupt("there is no metadata %d", id)
	}
	return sp, int(id - sp.first)
}

func (sp *mdSpace) handle(id uint64) ir.Metadata {
	sp, n := sp.find(id)
	return sp.handles.At(n)
}

// optional is handle for a number that counts from 1, with 0 for null.
func (sp *mdSpace) optional(id uint64) ir.Metadata {
	if id == 0 {
		return ir.Metadata{}
	}
	return sp.handle(id - 1)
}

func (sp *mdSpace) appendAttachments(list []ir.Attachment, pairs []uint64) []ir.Attachment {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		kind, ok := sp.kinds[pairs[0]]
		if !ok {
			corrupt("there is no kind of metadata %d", pairs[0])
		}
		list = append(list, ir.Attachment{Kind: kind, Node: sp.handle(pairs[1])})
	}
	return list
}

// seek moves c to just before the record of an entry.
func (sp *mdSpace) seek(c *cursor, e mdEntry) {
	i := sort.Search(len(sp.segments)-1, func(i int) bool { return sp.segments[i].block.End > e.position() })
	c.Open(sp.data, sp.segments[i].block, sp.segments[i].abbrevs)
	c.Jump(e.position())
}

// look returns entry n, and the code of its record if it has one, which c is then about to read.
// An index does not tell values from nodes, so that is found out here.
func (sp *mdSpace) look(c *cursor, n int) (e mdEntry, code uint64) {
	if e = sp.entries[n]; e.kind() != entryRecord {
		return e, 0
	}
	sp.seek(c, e)
	if code = c.PeekCode(); code == mdValue {
		c.advance()
		return valueEntry(c), 0
	}
	return e, code
}

func (sp *mdSpace) text(e mdEntry) string { return string(sp.data[e.high():][:e.low()]) }

var nodeReaders = sync.Pool{New: func() any { return new(nodeReader) }}

// ReadNode implements [ir.MetadataSource].
func (sp *mdSpace) ReadNode(n int) (node *ir.Node, err error) {
	defer sp.catch(&err, func() string { return sp.where(n) })
	r := nodeReaders.Get().(*nodeReader)
	defer nodeReaders.Put(r)
	if node = r.read(sp, n); node == nil {
		corrupt("metadata %d is used as a node, but is none", sp.first+uint64(n))
	}
	return node, nil
}

// readAll brings every node of sp, which may be nil, into memory.
func (sp *mdSpace) readAll() error {
	if sp == nil {
		return nil
	}
	if err := sp.readNodes(); err != nil {
		return err
	}
	return sp.m.Err()
}

func (sp *mdSpace) readNodes() (err error) {
	var c cursor
	var n int
	defer sp.catch(&err, func() string { return sp.where(n) })
	for n = range sp.entries {
		if e, code := sp.look(&c, n); e.kind() == entryRecord && code != mdArgList {
			sp.handles.At(n).Node()
		}
	}
	return nil
}
