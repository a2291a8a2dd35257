package bitcode

import (
	"unsafe"

	"github.com/sroa/sroa/llvm/internal/bitstream"
)

// size estimates the bytes of the block for d, other than those that are copied.
func (d *draft) size() int { return len(d.metadata) + len(d.body) + len(d.text) + 64 }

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
	text  string   // what is left of d.text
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
	l.d, l.roots, l.text = d, l.roots[:0], unsafe.String(unsafe.SliceData(d.text), len(d.text))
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
	for at := 0; at < len(t); at++ {
		tag, n := uint64(t[at]&tagMask), uint64(t[at]>>tagBits)
		for shift := payloadBits; tag == tagLow; shift += payloadBits {
			at++
			tag, n = uint64(t[at]&tagMask), n|uint64(t[at]>>tagBits)<<shift
		}
		switch tag {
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
		case tagText:
			text, l.text = l.text[:n], l.text[n:]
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
