package bitcode

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/sroa/sroa/llvm/internal/bitstream"
)

const (
	functionWidth = 5
	anyLength     = 8 // or more numbers, in functionForms
)

// functionForms are the common records of a function, each with the widths of the chunks of its
// numbers. A form that ends in 0 is for any number of them, with the width before that for the rest.
// Every width is variable, so any record of the right length fits.
var functionForms = [...]struct {
	code   uint64
	widths []uint64
}{
	{funcLoad, []uint64{6, 6, 4, 2}}, {funcStore, []uint64{6, 6, 4, 2}}, {funcAlloca, []uint64{6, 6, 8, 8}},
	{funcGEP, []uint64{4, 6, 8, 0}}, {funcCall, []uint64{6, 17, 6, 8, 0}}, {funcInvoke, []uint64{6, 15, 8, 0}}, {funcPhi, []uint64{6, 6, 0}},
	{funcBinary, []uint64{6, 6, 5}}, {funcBinary, []uint64{6, 6, 5, 3}}, {funcCast, []uint64{6, 6, 5}}, {funcCompare, []uint64{6, 8, 7}},
	{funcExtractValue, []uint64{6, 3}}, {funcInsertValue, []uint64{6, 6, 3}},
	{funcBr, []uint64{6}}, {funcBr, []uint64{6, 6, 4}}, {funcRet, nil}, {funcRet, []uint64{6}}, {funcUnreachable, nil},
	{funcLocation, []uint64{8, 6, 9, 6, 2}}, {funcLocationAgain, nil},
	{funcDebugSimpleValue, []uint64{9, 9, 9, 6}}, {funcDebugDeclare, []uint64{9, 9, 9, 9}},
}

// inherited has the abbreviations that blocks start with, by ID.
type inherited struct {
	abbrevs  [blockNames + 1][]bitstream.Abbrev
	forms    [blockNames + 1][]*bitstream.Form
	byLength [funcDebugDeclareValue + 1][anyLength + 1]bitstream.AbbrevID
}

func (a *inherited) add(block int, abbrev bitstream.Abbrev) {
	a.abbrevs[block], a.forms[block] = append(a.abbrevs[block], abbrev), append(a.forms[block], bitstream.NewForm(abbrev))
}

var abbrevs = sync.OnceValue(func() *inherited {
	a := new(inherited)
	a.add(blockNames, textAbbrev(nameOfValue, vbr(8)))
	a.add(blockNames, textAbbrev(nameOfBlock, vbr(6)))
	for n, form := range functionForms {
		abbrev, shortest, longest := bitstream.Abbrev{literal(form.code)}, len(form.widths), len(form.widths)
		for _, width := range form.widths {
			abbrev = append(abbrev, vbr(width))
		}
		if last := len(abbrev) - 1; abbrev[last].Value == 0 {
			abbrev[last-1], abbrev[last] = bitstream.Op{Kind: bitstream.Array}, abbrev[last-1]
			shortest, longest = shortest-2, anyLength
		}
		for length := shortest; length <= longest; length++ {
			a.byLength[form.code][length] = bitstream.Inherited(n)
		}
		a.add(blockFunction, abbrev)
	}
	return a
})

func writeFunctionAbbrevs(out *bitstream.Writer) {
	out.Enter(bitstream.InfoBlock, 2, nil)
	for block, list := range abbrevs().abbrevs {
		if list != nil {
			out.Record(bitstream.SetBlockID, uint64(block))
		}
		for _, abbrev := range list {
			out.Define(abbrev)
		}
	}
	out.Exit()
}

// size estimates the bytes of the block for d, other than those that are copied.
func (d *draft) size() int { return (len(d.metadata)+len(d.body))*3/4 + 64 }

// batches returns where each job starts in w.drafts, and then their number.
func (w *writer) batches() []int {
	const batchBytes = 48 << 10
	starts, size := []int{0}, 0
	for n, d := range w.drafts {
		if size += d.size(); size >= batchBytes || n == len(w.drafts)-1 {
			starts, size = append(starts, n+1), 0
		}
	}
	return starts
}

func (w *writer) findAddressUsers() {
	for _, d := range w.drafts {
		for _, f := range d.takes {
			if owner := w.draftOf[f]; owner != nil && (owner.users == nil || owner.users[len(owner.users)-1] != d.f) {
				owner.users = append(owner.users, d.f)
			}
		}
	}
}

// A linker writes function blocks on one goroutine.
type linker struct {
	nodeWriter
	abbrevs *inherited
	out     *bitstream.Writer
	base    uint64 // the number of the first argument

	d     *draft
	roots []uint64 // the numbers of d.roots
}

func newLinker(w *writer) *linker {
	return &linker{nodeWriter: nodeWriter{writer: w}, abbrevs: abbrevs(), base: uint64(len(w.values.list))}
}

func (l *linker) linkAll(drafts []*draft) *bitstream.Writer {
	size := 0
	for _, d := range drafts {
		size += d.size()
	}
	l.out = bitstream.NewWriter(make([]byte, 0, size+size/8), moduleWidth)
	for _, d := range drafts {
		l.link(d)
	}
	return l.out
}

func (l *linker) link(d *draft) {
	out := l.out
	l.d, l.roots = d, l.roots[:0]
	for _, root := range d.roots {
		l.roots = append(l.roots, d.scope.id(l.m.MetadataOf(root).Value))
	}
	out.Enter(blockFunction, functionWidth, l.abbrevs.forms[blockFunction])
	out.Record(funcBlocks, d.numBlocks)
	d.scope.writeCopied(out)
	if d.scope.places != nil || len(d.metadata) > 0 {
		out.Enter(blockMetadata, metadataWidth, nil)
		l.writeEntries(out, &d.scope)
		l.writeTokens(d.metadata, blockMetadata)
		out.Exit()
	}
	l.writeTokens(d.body, blockFunction)
	if len(d.users) > 0 {
		l.ops = l.ops[:0]
		for _, user := range d.users {
			l.ops = append(l.ops, l.valueID(user.Addr()))
		}
		out.Record(funcBlockAddressUsers, l.ops...)
	}
	out.Exit()
}

func (l *linker) writeTokens(t tokens, block uint64) {
	out, numbers, ops, text := l.out, l.d.refs.numbers, l.ops[:0], ""
	next, firstLocation := l.base+uint64(l.d.f.NumArgs()), l.d.scope.start(numLists)
	for at := 0; at < len(t); {
		token := uint64(t[at])
		if at++; token >= 0x80 {
			rest, size := binary.Uvarint(t[at:])
			token, at = token&0x7f|rest<<7, at+size
		}
		n := token >> tagBits
		switch tag := token & (1<<tagBits - 1); tag {
		case tagNumber:
		case tagRef:
			n = uint64(numbers[n])
		case tagBack:
			n = next - uint64(numbers[n])
		case tagPhiBack:
			n = (next - uint64(numbers[n])) << 1
		case tagLocal:
			n += l.base
		case tagRoot:
			n = inForm(l.roots[n>>formBits], n, next)
		case tagLocation:
			n = inForm(firstLocation+n>>formBits, n, next)
		case tagWrapped:
			n = inForm(firstLocation+l.d.numLocations+n>>formBits, n, next)
		case tagWide:
			var size int
			n, size = binary.Uvarint(t[at:])
			at += size
		case tagText:
			text, at = unsafe.String(&t[at], n), at+int(n)
			continue
		case tagEnd:
			code := n >> 1
			if block == blockNames {
				out.Short(bitstream.Inherited(int(code-nameOfValue)), ops, text)
			} else if id := l.abbrevs.byLength[code][min(len(ops), anyLength)]; id != 0 && block == blockFunction {
				out.Short(id, ops, "")
			} else {
				out.Record(code, ops...)
			}
			ops, next = ops[:0], next+n&1
			continue
		case tagEnter:
			if block = n; block == blockNames {
				out.Enter(block, 3, l.abbrevs.forms[blockNames])
			} else {
				out.Enter(block, 2, nil)
			}
			continue
		case tagExit:
			out.Exit()
			continue
		}
		ops = append(ops, n)
	}
	l.ops = ops
}

// inForm gives the number of some metadata in the form that a payload asks for.
func inForm(id, payload, nextValue uint64) uint64 {
	if form := mdForm(payload & (1<<formBits - 1)); form != backFromValue {
		return id + uint64(form)
	}
	return uint64(uint32(nextValue - id))
}
