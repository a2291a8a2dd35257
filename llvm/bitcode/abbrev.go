package bitcode

import (
	"sync"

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

func literal(n uint64) bitstream.Op { return bitstream.Op{Kind: bitstream.Literal, Value: n} }

func vbr(width uint64) bitstream.Op { return bitstream.Op{Kind: bitstream.VBR, Value: width} }

// textAbbrev returns the abbreviation of a record that is some numbers and then bytes.
func textAbbrev(code uint64, numbers ...bitstream.Op) bitstream.Abbrev {
	return append(append(bitstream.Abbrev{literal(code)}, numbers...), bitstream.Op{Kind: bitstream.Array}, bitstream.Op{Kind: bitstream.Fixed, Value: 8})
}
