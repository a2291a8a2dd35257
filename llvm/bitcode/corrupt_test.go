package bitcode_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// seeds returns the samples as we write them, and files from other producers.
func seeds(t testing.TB) (files [][]byte) {
	for _, path := range must(filepath.Glob("testdata/*")) {
		switch name := filepath.Base(path); filepath.Ext(name) {
		case ".ll":
			files = append(files, encode(t, parseText(t, sample(name))))
		case ".bc":
			files = append(files, sample(name))
		}
	}
	return files
}

// survive reads any input both ways and writes what it gets. It may fail, but only with a message.
func survive(t *testing.T, src []byte) {
	ctx, one := context.Background(), bitcode.Options{Jobs: 1}
	if m, err := bitcode.Open(ctx, "in.bc", src, one); err == nil {
		_ = bitcode.Write(ctx, io.Discard, m, ir.WriteOptions{Jobs: 1})
	}
	m, err := bitcode.Parse(ctx, "in.bc", src, one)
	if fault := (*diag.Error)(nil); err != nil && (!errors.As(err, &fault) || fault.File != "in.bc") {
		t.Fatalf("the error %v does not name the file", err)
	}
	if err == nil {
		_ = ir.Verify(m)
		_ = asm.Write(ctx, io.Discard, m, ir.WriteOptions{Jobs: 1})
		m.Source = nil
		_ = bitcode.Write(ctx, io.Discard, m, ir.WriteOptions{Jobs: 1})
	}
}

func FuzzRead(f *testing.F) {
	for _, src := range seeds(f) {
		f.Add(src)
	}
	f.Fuzz(survive)
}

// Changed bytes mostly put a reader out of step with the records. This changes the numbers in
// records instead, to reach what lies behind the container.
func FuzzRecords(f *testing.F) {
	files := seeds(f)
	for n := range files {
		f.Add(uint8(n), []byte{byte(n), 1, 2, 3})
	}
	f.Fuzz(func(t *testing.T, file uint8, edits []byte) { survive(t, edit(files[int(file)%len(files)], edits)) })
}

// edit writes a file again. Each four bytes of edits pick a record, a place in it, and a change.
func edit(src, edits []byte) []byte {
	if src[0] != 'B' {
		src = src[20:]
	}
	var info map[uint64][]*bitstream.Form
	out, count := bitstream.NewWriter([]byte("BC\xc0\xde"), 0), 0
	var walk func(b bitstream.Block)
	walk = func(b bitstream.Block) {
		var r bitstream.Reader
		r.Open(src, b, info[b.ID])
		for entry := r.Next(); entry != bitstream.End; entry = r.Next() {
			switch {
			case entry == bitstream.Record:
				count++
				copyRecord(out, &r, count, edits)
			case r.Sub.ID == bitstream.InfoBlock:
				info = must(bitstream.ReadInfo(src, r.Sub))
			default:
				out.Enter(r.Sub.ID, 3, nil)
				walk(r.Sub)
				out.Exit()
			}
		}
	}
	walk(bitstream.Top(src))
	return slices.Concat(slices.Collect(out.Parts())...)
}

func copyRecord(out *bitstream.Writer, r *bitstream.Reader, count int, edits []byte) {
	const indexOffset, index = 38, 39 // of metadata: the positions would be wrong
	if r.Blob != nil {
		abbrev := bitstream.Abbrev{{Value: r.Code}}
		for range r.Ops {
			abbrev = append(abbrev, bitstream.Op{Kind: bitstream.VBR, Value: 6})
		}
		out.Short(out.Define(append(abbrev, bitstream.Op{Kind: bitstream.Blob})), r.Ops, string(r.Blob))
		return
	}
	if r.Code == indexOffset || r.Code == index && len(r.Ops) > 1 {
		return
	}
	record := append([]uint64{r.Code}, r.Ops...)
	for ; len(edits) >= 4; edits = edits[4:] {
		if (int(edits[0])|int(edits[1])<<8)%1024 != count%1024 {
			continue
		}
		at, value := int(edits[2]&63)%len(record), uint64(edits[3])
		switch edits[2] >> 6 {
		case 0:
			record[at] = value
		case 1:
			record[at] += value%16 - 8
		case 2:
			record[at] = 1<<(value&63) - value>>6
		default:
			record = append(record[:at+1], make([]uint64, value%3)...)
		}
	}
	out.Record(record[0], record[1:]...)
}

func TestDamageIsSurvived(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 22))
	for _, src := range seeds(t) {
		same(t, "without edits", show(t, parse(t, edit(src, nil))), show(t, parse(t, src)))
		for range 200 {
			flipped := slices.Clone(src)
			flipped[rng.IntN(len(src))] ^= 1 << rng.IntN(8)
			survive(t, flipped)
			survive(t, edit(src, []byte{byte(rng.Uint32()), byte(rng.IntN(2)), byte(rng.Uint32()), byte(rng.Uint32())}))
		}
	}
}

func TestCutFileSaysSo(t *testing.T) {
	src := encode(t, parseText(t, sample("old.ll")))
	for size := 4; size < len(src); size++ {
		_, err := bitcode.Open(t.Context(), "in.bc", src[:size], bitcode.Options{})
		if err == nil || !strings.Contains(err.Error(), "cut off") || size > 64 && !strings.Contains(err.Error(), "LLVM22") {
			t.Fatalf("with %d of %d bytes: %v", size, len(src), err)
		}
	}
}

// handmade returns a module by a producer. Each block is its ID, then records: a code and numbers.
func handmade(producer string, blocks ...[][]uint64) []byte {
	out := bitstream.NewWriter([]byte("BC\xc0\xde"), 0)
	out.Enter(13, 3, nil)
	var name []uint64
	for _, c := range producer {
		name = append(name, uint64(c))
	}
	out.Record(1, name...)
	out.Exit()
	out.Enter(8, 3, nil)
	for _, block := range blocks {
		if id := block[0][0]; id != 8 {
			out.Enter(id, 3, nil)
		}
		for _, record := range block[1:] {
			out.Record(record[0], record[1:]...)
		}
		if block[0][0] != 8 {
			out.Exit()
		}
	}
	out.Exit()
	out.Enter(23, 3, nil)
	out.Short(out.Define(bitstream.Abbrev{{Value: 1}, {Kind: bitstream.Blob}}), nil, "f")
	out.Exit()
	return slices.Concat(slices.Collect(out.Parts())...)
}

func TestCorruptionIsLocated(t *testing.T) {
	type block = [][]uint64
	types, function := block{{17}, {7, 32}, {21, 0, 0}}, block{{8}, {8, 0, 1, 1, 0, 0, 0, 0, 0, 0}}
	for want, blocks := range map[string][]block{
		"there is no type 5, in the block at byte 48":        {{{17}, {11, 1, 5}}},
		"there is no type 1, before byte 49":                 {function},
		`too few fields, in function "f", before byte 77`:    {types, function, {{12}, {1, 1}, {10}}},
		"there is no metadata 8, in the metadata at byte 48": {{{15}, {3, 9}}},
		`function "f" has no body (written by "LLVM22.1.0")`: {types, function},
	} {
		src := handmade("LLVM22.1.0", blocks...)
		if _, err := bitcode.Parse(t.Context(), "in.bc", src, bitcode.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGroupsInOnePlaceAreJoined(t *testing.T) {
	const onFunction, cold, nounwind = 1<<32 - 1, 36, 18
	m := parse(t, handmade("LLVM22.1.0", [][]uint64{{17}, {2}, {21, 0, 0}}, [][]uint64{{10}, {3, 1, onFunction, 0, cold}, {3, 2, onFunction, 0, nounwind}},
		[][]uint64{{9}, {2, 1, 2}}, [][]uint64{{8}, {8, 0, 1, 1, 0, 1, 0, 1, 0, 0}}))
	if attrs := m.Lookup("f").Attrs; !attrs.Has("cold") || !attrs.Has("nounwind") {
		t.Errorf("got %v", attrs.All())
	}
}

func TestRefusalsNameTheCauseAndTheProducer(t *testing.T) {
	type block = [][]uint64
	const huge = 1 << 40
	types, function := block{{17}, {7, 32}, {21, 0, 0}, {25, 0}}, block{{8}, {8, 0, 1, 1, 0, 0, 0, 0, 0, 0}}
	deep := block{{17}, {7, 32}}
	for n := range uint64(bitcode.MaxDepth + 1) {
		deep = append(deep, []uint64{11, 1, n})
	}
	for _, c := range []struct {
		producer, want string
		blocks         []block
	}{
		{"LLVM23.0.0git", "newer than 22", nil},
		{"LLVM14.0.6", "typed pointers", []block{{{17}, {7, 8}, {8, 0, 0}}}},
		{"LLVM3.9.0", "older than 15", []block{{{8}, {1, 1}}}},
		{"LLVM22.1.0", "contains itself", []block{{{17}, {20, 0, 0}}}},
		{"LLVM22.1.0", "nested more than", []block{deep}},
		{"LLVM22.1.0", "contains itself", []block{types, {{11}, {1, 2}, {20, 0, 2, 0}}}},
		{"LLVM22.1.0", "there is no type", []block{{{17}, {1, huge}, {11, 1, 5}}}},
		{"LLVM22.1.0", "outside the string table", []block{{{8}, {12, huge, huge, 1}}}},
		{"LLVM22.1.0", "has no body", []block{types, function}},
		{"zig 0.15.2", "number of blocks", []block{types, function, {{12}, {1, huge}}}},
		{"LLVM22.1.0", `never defined, in function "f"`, []block{types, function, {{12}, {1, 1}, {10, 1 << 31, 0}}}},
		{"LLVM22.1.0", "wrong type", []block{types, function, {{12}, {1, 1}, {10, 1}}}},
		{"LLVM22.1.0", "there is no metadata", []block{{{15}, {3, huge}}}},
	} {
		src := handmade(c.producer, c.blocks...)
		var err error
		used := allocated(func() { _, err = bitcode.Parse(t.Context(), "in.bc", src, bitcode.Options{}) })
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.producer) {
			t.Errorf("got %v, want %q from %s", err, c.want, c.producer)
		}
		if used > 16<<20 {
			t.Errorf("%s: %d bytes were allocated", c.want, used)
		}
	}
}
