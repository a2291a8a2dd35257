package bitcode

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// An attrGroupEntry is a set of attributes with its place: a parameter from 1, or one of the two below.
type attrGroupEntry struct {
	place uint32
	set   *ir.AttrSet
}

const (
	onResult   = 0
	onFunction = math.MaxUint32
)

// An attrList is all the attributes of a function or a call.
type attrList []attrGroupEntry

func (s *source) attrList(n uint64) attrList { return pickOptional(s.attrLists, n, "attribute list") }

// spread sorts l by place. It appends those of up to n parameters to the empty slice params.
func (l attrList) spread(n int, params []*ir.AttrSet) (function, result *ir.AttrSet, _ []*ir.AttrSet) {
	for _, g := range l {
		switch {
		case g.place == onFunction:
			function = g.set
		case g.place == onResult:
			result = g.set
		case uint64(g.place) <= uint64(n):
			for len(params) < int(g.place) {
				params = append(params, nil)
			}
			params[g.place-1] = g.set
		}
	}
	return function, result, params
}

func (r *moduleReader) readAttrLists(b bitstream.Block) {
	for c := range r.records(b) {
		if c.Code != attrListEntry {
			corrupt("unknown attribute record %d", c.Code)
		}
		list := make(attrList, len(c.Ops))
		for i, id := range c.Ops {
			var ok bool
			if list[i], ok = r.groups[id]; !ok {
				corrupt("there is no attribute group %d", id)
			}
		}
		r.attrLists = append(r.attrLists, list.merged(r.m))
	}
}

// merged joins the groups that have one place.
func (l attrList) merged(m *ir.Module) attrList {
	slices.SortStableFunc(l, func(a, b attrGroupEntry) int { return cmp.Compare(a.place, b.place) })
	merged := l[:0]
	for len(l) > 0 {
		first, n := l[0], 1
		for n < len(l) && l[n].place == first.place {
			n++
		}
		if n > 1 {
			var attrs []ir.Attr
			for _, g := range l[:atMost(uint64(n), 16, "number of groups in one place")] {
				attrs = append(attrs, g.set.All()...)
			}
			first.set = m.AttrSet(attrs...)
		}
		merged, l = append(merged, first), l[n:]
	}
	return merged
}

func (r *moduleReader) readAttrGroups(b bitstream.Block) {
	var attrs []ir.Attr
	var byCode [256]*schema.Attr
	for i := range schema.Attrs {
		byCode[schema.Attrs[i].Code] = &schema.Attrs[i]
	}
	for c := range r.records(b) {
		id, place := c.next(), uint32(c.next())
		for attrs = attrs[:0]; c.left() > 0; {
			form := c.next()
			if form == attrKey || form == attrKeyValue {
				a := ir.Attr{Name: c.terminated(), Quoted: true}
				if form == attrKeyValue {
					a.Text = c.terminated()
				}
				attrs = append(attrs, a)
				continue
			}
			code := c.next()
			if code >= uint64(len(byCode)) || byCode[code] == nil {
				corrupt("unknown attribute %d", code)
			}
			attrs = append(attrs, r.readAttr(c, form, byCode[code]))
		}
		r.groups[id] = attrGroupEntry{place, r.m.AttrSet(attrs...)}
	}
}

// terminated reads a string that ends in a zero.
func (c *cursor) terminated() string {
	s := text(c.take(uint64(slices.Index(c.Ops[c.at:], 0))))
	c.next()
	return s
}

func formOf(arg schema.Arg) uint64 {
	switch arg {
	case schema.NoArg:
		return attrFlag
	case schema.TypeArg:
		return attrType
	case schema.RangeArg:
		return attrRange
	case schema.RangeListArg:
		return attrRangeList
	}
	return attrInt
}

func (s *source) readAttr(c *cursor, form uint64, known *schema.Attr) ir.Attr {
	const asyncTables = 2
	a := ir.Attr{Name: known.Name}
	ranges := uint64(0)
	switch {
	case form == attrFlag && known.Arg == schema.UWTableArg:
		a.Int = asyncTables
	case form != formOf(known.Arg):
		corrupt("the attribute %s has the wrong kind of argument", a.Name)
	case known.Arg == schema.MemoryArg:
		a.Int = decodeMemory(c.next(), s.m.Dialect.Version)
	case form == attrInt:
		a.Int = c.next()
	case form == attrType:
		a.Type = s.typ(c.next())
	case form == attrRange:
		ranges = 1
	case form == attrRangeList:
		ranges = c.next()
	}
	if form == attrRange || form == attrRangeList {
		t := intType(s.m, c.next())
		for range ranges {
			lower, upper := c.bounds(t)
			a.Bounds = append(a.Bounds, lower, upper)
		}
		if form == attrRange {
			a.Type = t
		}
	}
	return a
}

// The argument of memory(...) has two bits for each kind of memory. LLVM 21 split errno off from
// "other memory" and marked the new form, and LLVM 22 split off two kinds for targets.
const (
	memoryMark    = 1 << 56
	memoryNamed   = 0xf   // argument and inaccessible memory, in every form
	memoryErrno   = 0x30  // or other memory, in the first form
	memoryTargets = 0x500 // times an access
)

func decodeMemory(n uint64, version int) uint64 {
	if n < memoryMark {
		other := n & memoryErrno >> 4
		return n&(memoryNamed|memoryErrno) | other<<6 | other*memoryTargets
	}
	if version != 0 {
		return n&0xff | n>>6&3*memoryTargets
	}
	return n & 0xfff
}

func encodeMemory(n uint64, version int) uint64 {
	other := (n>>6 | n>>8 | n>>10) & 3
	switch {
	case version < 21:
		return n&(memoryNamed|memoryErrno) | other<<4
	case version == 21:
		return memoryMark | n&(memoryNamed|memoryErrno) | other<<6
	}
	return memoryMark | n
}

func (w *writer) appendAttr(ops []uint64, a *ir.Attr) []uint64 {
	if strings.Contains(a.Name, "\x00") || strings.Contains(a.Text, "\x00") {
		refuse("the attribute %q has a zero byte in it", a.Name)
	}
	if a.Quoted && a.Text == "" {
		return append(appendText(append(ops, attrKey), a.Name), 0)
	}
	if a.Quoted {
		ops = append(appendText(append(ops, attrKeyValue), a.Name), 0)
		return append(appendText(ops, a.Text), 0)
	}
	known := schema.LookupAttr(a.Name)
	if known == nil {
		refuse("unknown attribute %q", a.Name)
	}
	form := formOf(known.Arg)
	if form == attrType && a.Type == nil || form >= attrRange && (len(a.Bounds) == 0 || len(a.Bounds)%2 != 0) {
		refuse("the attribute %s lacks its argument", a.Name)
	}
	ops = append(ops, form, uint64(known.Code))
	switch {
	case known.Arg == schema.MemoryArg:
		return append(ops, encodeMemory(a.Int, w.version))
	case form == attrInt:
		return append(ops, a.Int)
	case form == attrType:
		return append(ops, w.typeID(a.Type))
	case form == attrFlag:
		return ops
	case form == attrRangeList:
		ops = append(ops, uint64(len(a.Bounds)/2))
	}
	width := a.Bounds[0].Type().Width()
	ops = append(ops, width)
	for pair := range slices.Chunk(a.Bounds, 2) {
		ops = appendBounds(ops, pair[0].BigInt(), pair[1].BigInt(), width)
	}
	return ops
}
