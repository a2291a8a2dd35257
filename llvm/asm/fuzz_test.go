package asm

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
)

// checkText checks that some text does not crash the reader, that its shortcuts for large modules
// change nothing, and that what it accepts is written in a form that reads back the same.
func checkText(t *testing.T, src []byte) {
	src = slices.Clip(bytes.Clone(src))
	streamed, streamErr := rewrite(Open, src)
	asIfLarge(200, func() {
		again, err := rewrite(Open, src)
		if fmt.Sprint(err) != fmt.Sprint(streamErr) {
			t.Fatalf("as a large module got %v, and not %v", err, streamErr)
		} else if err == nil {
			same(t, "reading as a large module", again, streamed)
		}
	})
	want, err := rewrite(Parse, src)
	if err != nil {
		return
	} else if streamErr != nil {
		t.Fatal(streamErr)
	}
	second := mustRewrite(t, Parse, want)
	same(t, "a third trip", mustRewrite(t, Parse, second), second)
	mustRewrite(t, Parse, streamed)
}

func FuzzRead(f *testing.F) {
	for _, src := range samples(f) {
		f.Add(src)
		for part := range bytes.SplitSeq(src, []byte("\n\n")) {
			f.Add(part)
		}
	}
	f.Fuzz(checkText)
}

var mutants = flag.Int("mutants", 500, "how many texts TestMutatedTokens tries")

// Changes to whole tokens and lines reach further into the grammar than changes to bytes.
func TestMutatedTokens(t *testing.T) {
	token := regexp.MustCompile(`[-\w.$%@!#]+|"[^"]*"|[^\w ]`)
	all := samples(t)
	var texts [][]byte
	for _, name := range slices.Sorted(maps.Keys(all)) {
		texts = append(texts, all[name])
	}
	tokens := make([][][]int, len(texts))
	for n, text := range texts {
		tokens[n] = token.FindAllIndex(text, -1)
	}
	r := rand.New(rand.NewPCG(uint64(*mutants), 1))
	var src []byte
	defer func() {
		if t.Failed() {
			t.Logf("the text is\n%s", src)
		}
	}()
	for range *mutants {
		into, from := r.IntN(len(texts)), r.IntN(len(texts))
		if r.IntN(2) == 0 {
			from = into
		}
		if len(tokens[into]) == 0 || len(tokens[from]) == 0 {
			continue
		}
		old, other := tokens[into][r.IntN(len(tokens[into]))], tokens[from][r.IntN(len(tokens[from]))]
		text, word := texts[into], texts[from][other[0]:other[1]]
		switch r.IntN(5) {
		case 0:
			word = nil
		case 1:
			word = slices.Concat(word, []byte(" "), text[old[0]:old[1]])
		case 2: // what the line has so far is learned as a pattern
			start := bytes.LastIndexByte(text[:old[0]], '\n') + 1
			line := text[start:lineEnd(view(text), start)]
			if _, instruction, named := bytes.Cut(line, []byte(" = ")); named && line[0] == ' ' {
				line = instruction
			}
			old = []int{start, start}
			word = slices.Concat(bytes.Repeat(slices.Concat(line, []byte("\n")), 4), word[:r.IntN(2)*len(word)], []byte(" "))
		}
		src = slices.Concat(text[:old[0]], word, text[old[1]:])
		checkText(t, src)
	}
}
