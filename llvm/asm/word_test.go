package asm

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/ir"
)

func TestWordScansAgreeWithPlainOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	name := regexp.MustCompile(`^[-a-zA-Z$._0-9]*`)
	for range 20000 {
		b := []byte(strings.Repeat("aZ_9", 10)[:r.IntN(40)])
		for n := r.IntN(3); n > 0 && len(b) > 0; n-- {
			b[r.IntN(len(b))] = byte(r.Uint32())
		}
		s := string(b)
		if got, want := nameEnd(s, 0), len(name.FindString(s)); got != want {
			t.Fatalf("the name in %q ends at %d, not %d", s, want, got)
		}
		if got, want := lineEnd(s, 0), strings.IndexAny(s+"\n", "\r\n"); got != want {
			t.Fatalf("the line in %q ends at %d, not %d", s, want, got)
		}
		if quoted := string(appendQuoted(nil, s)); unescape(quoted[1:len(quoted)-1]) != s || strings.Count(quoted, `"`) != 2 {
			t.Fatalf("%q is quoted as %s", s, quoted)
		}
		n := r.Uint64() >> r.IntN(64)
		text := string(appendUint(nil, n))
		if back, end, _ := digits(text+", and more", 0); text != strconv.FormatUint(n, 10) || back != n || end != len(text) {
			t.Fatalf("%d is printed as %s and read as %d", n, text, back)
		}
	}
}

func TestFloatsKeepTheirBits(t *testing.T) {
	r, float := rand.New(rand.NewPCG(1, 1)), ir.NewModule().Primitive(ir.FloatType)
	for range 20000 {
		bits := r.Uint32()
		if back, exact := narrowFloat(widenFloat(bits), float); back != uint64(bits) || !exact {
			t.Fatalf("%x comes back as %x", bits, back)
		}
		if _, exact := narrowFloat(widenFloat(bits)|1, float); exact {
			t.Fatalf("%v and a little is taken for a float", math.Float32frombits(bits))
		}
	}
}
