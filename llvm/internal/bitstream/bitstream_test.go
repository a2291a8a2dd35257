package bitstream

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var (
	mixed = Abbrev{{Literal, 7}, {Fixed, 3}, {VBR, 4}, {Literal, 9}, {Array, 0}, {VBR, 8}}
	blob  = Abbrev{{Literal, 8}, {Blob, 0}}
)

// sample returns a stream with one block, and the code and numbers of its records.
func sample() (data []byte, records [][]uint64) {
	rng := rand.New(rand.NewPCG(1, 2))
	w := NewWriter([]byte("abcd"), 0)
	w.Enter(9, 3, []*Form{NewForm(mixed)})
	blobID := w.Define(blob)
	for i := range 300 {
		ops := []uint64{rng.Uint64N(8), rng.Uint64() >> rng.IntN(64), 9}
		for range rng.IntN(9) {
			ops = append(ops, rng.Uint64()>>rng.IntN(64))
		}
		switch i % 3 {
		case 0:
			w.Record(7, ops...)
		case 1:
			w.Short(Inherited(0), ops, "")
		default:
			w.Short(blobID, nil, "hello"[:i%5])
			records = append(records, []uint64{8, 'h', 'e', 'l', 'l'}[:1+i%5])
			continue
		}
		records = append(records, append([]uint64{7}, ops...))
	}
	w.Exit()
	return join(w), records
}

func openSample(t *testing.T, data []byte) (*Reader, Block) {
	r := new(Reader)
	r.Open(data, Top(data), nil)
	if r.Next() != SubBlock || r.Sub.ID != 9 || r.Sub.End != 8*uint64(len(data)) {
		t.Fatalf("found %+v, %v", r.Sub, r.Err)
	}
	b := r.Sub
	r.Open(data, b, []*Form{NewForm(mixed)})
	return r, b
}

func readAll(r *Reader) (records [][]uint64) {
	for r.Next() == Record {
		record := append([]uint64{r.Code}, r.Ops...)
		for _, c := range r.Blob {
			record = append(record, uint64(c))
		}
		records = append(records, record)
	}
	return records
}

func TestRecordsSurvive(t *testing.T) {
	data, want := sample()
	r, _ := openSample(t, data)
	if got := readAll(r); r.Err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("read %d of %d records alike, then %v", len(got), len(want), r.Err)
	}
}

func TestCopyKeepsAPrefix(t *testing.T) {
	data, want := sample()
	r, b := openSample(t, data)
	for n := 1; n < 20; n++ {
		r.Next()
		w := NewWriter([]byte("abcd"), 0)
		w.EnterCopy(data, b, r.Pos())
		w.Exit()
		copied, _ := openSample(t, join(w))
		if got := readAll(copied); copied.Err != nil || !slices.EqualFunc(got, want[:n], slices.Equal) {
			t.Fatalf("%d records became %d, then %v", n, len(got), copied.Err)
		}
	}
}

func TestCutStreamIsAnError(t *testing.T) {
	data, _ := sample()
	r, b := openSample(t, data)
	for size := 12; size < len(data)-4; size += 13 {
		b.End = 8 * uint64(size)
		r.Open(data[:size], b, []*Form{NewForm(mixed)})
		if readAll(r); r.Err == nil {
			t.Fatalf("no error with %d of %d bytes", size, len(data))
		}
	}
}

func join(w *Writer) []byte { return slices.Concat(slices.Collect(w.Parts())...) }

// The masks of a step must agree with chunks taken one at a time.
func TestEveryWidthAndLength(t *testing.T) {
	for width := uint(2); width <= 32; width++ {
		var values []uint64
		for shift := range 64 {
			values = append(values, 1<<shift-1, 1<<shift, 0xa5a5a5a5a5a5a5a5>>shift)
		}
		s := newStep(Op{VBR, uint64(width)})
		fast, slow := NewWriter(nil, 0), NewWriter(nil, 0)
		fast.numbers(values, nil, &s)
		for _, v := range values {
			slow.VBR(v, width)
		}
		var r Reader
		r.Open(join(slow), Block{}, nil)
		if !slices.Equal(join(fast), join(slow)) || !slices.Equal(r.list(nil, len(values), &s), values) {
			t.Errorf("chunks of %d bits differ", width)
		}
	}
}

func TestTextComesAsBytes(t *testing.T) {
	for width := range uint64(9) {
		want := []uint64{5}
		for n := range uint64(30) {
			want = append(want, n*37&(2<<width-1))
		}
		w := NewWriter([]byte("abcd"), 0)
		w.Enter(9, 3, nil)
		w.Short(w.Define(Abbrev{{Literal, 5}, {Array, 0}, {Fixed, width + 1}}), want[1:], "")
		w.Exit()
		r, _ := openSample(t, join(w))
		r.abbrevs, r.Text = nil, 1<<5
		if got := readAll(r); len(got) != 1 || !slices.Equal(got[0], want) || (r.Blob != nil) != (width < 8) {
			t.Errorf("numbers of %d bits became %v and %q", width+1, got, r.Blob)
		}
	}
}

func TestSkippedRecordsKeepTheirPlace(t *testing.T) {
	data, want := sample()
	r, _ := openSample(t, data)
	r.Skip = 1 << 7
	for i, got := range readAll(r) {
		if i%3 != 0 && !slices.Equal(got, want[i]) || r.Err != nil {
			t.Fatalf("record %d is %v, want %v; error %v", i, got, want[i], r.Err)
		}
	}
}
