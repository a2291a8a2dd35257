package asm

import (
	"math/bits"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// Patterns are kept in a trie. Text is cut into stretches after each "%", "@", "!" and line feed,
// and each stretch is a step. A hash table finds a step by its text and by what came before.

const (
	maxStretch = 256 // bytes
	indexBits  = 14
	maxProbes  = 8
)

// maxKnown is the number of steps at which a trie starts afresh. Tests change it.
var maxKnown = 1 << (indexBits - 1)

// A path is the step that a match has come to, and whether it has then filled a hole.
type path uint16

const root path = 0

// A step is a stretch of text in a pattern, and what comes after it.
type step struct {
	first, last uint64 // words of the text; for most steps these are all of it
	middle      uint32 // where its other words are in the trie
	len         uint16
	from, id    path

	hole holeKind
	typ  *ir.Type // of the hole

	template *ir.Template // if a pattern ends here
	places   uint64       // of the values of that pattern's holes
}

func (s *step) literally() path { return 2 * s.id }
func (s *step) afterHole() path { return 2*s.id + 1 }

type trie struct {
	index []path // the id of a step, or 0
	steps []step // by id
	words []uint64

	// missed has the hashes that found no step, so that only text that recurs is learned.
	missed      []uint16
	missedTwice bool // of the last text that follow did not find
}

func newTrie() trie {
	return trie{
		index: scratch.Zeroed([]path(nil), 1<<indexBits), steps: make([]step, 1, maxKnown),
		missed: scratch.Zeroed([]uint16(nil), 1<<(indexBits-2)),
	}
}

// makeRoom forgets everything unless n more steps fit.
func (t *trie) makeRoom(n int) {
	if len(t.steps)+n > maxKnown {
		clear(t.index)
		t.steps, t.words = t.steps[:1], t.words[:0]
	}
}

// stretchAt returns the end of the stretch at pos, or 0 if it is too long, with its last word and
// its slot in the index.
func stretchAt(text string, pos int, from path) (end int, last, h uint64) {
	h = uint64(from) << 48
	for limit := min(pos+maxStretch, len(text)-8); pos < limit; pos += 8 {
		w := loadInside(text, pos)
		// "%" and "!" differ in one bit. Only the lowest mark is sure.
		sigil, at, feed := (w|0x04*eachByte)^'%'*eachByte, w^'@'*eachByte, w^'\n'*eachByte
		if marks := ((sigil - eachByte) | (at - eachByte) | (feed - eachByte)) &^ w & highBits; marks != 0 {
			last = w & (marks ^ (marks - 1))
			return pos + bits.TrailingZeros64(marks)/8 + 1, last, (h ^ last) * hashFactor
		}
		h = bits.RotateLeft64(h, 23) + w
	}
	return 0, 0, 0
}

// follow returns the step for the stretch at pos, or nil, and the end of the stretch.
func (t *trie) follow(from path, text string, pos int) (*step, int) {
	end, last, h := stretchAt(text, pos, from)
	if end == 0 {
		t.missedTwice = false
		return nil, 0
	}
	index := (*[1 << indexBits]path)(t.index)
	for n := range uint64(maxProbes) {
		id := index[(h>>(64-indexBits)+n)%(1<<indexBits)]
		if id == 0 {
			break
		}
		if s := &t.steps[id]; s.last == last && s.from == from && int(s.len) == end-pos && (s.len <= 8 || s.first == loadInside(text, pos) && t.middleIs(s, text, pos)) {
			return s, end
		}
	}
	mark := &t.missed[h>>(64-indexBits+2)]
	t.missedTwice, *mark = *mark == uint16(h>>32), uint16(h>>32)
	return nil, end
}

func (t *trie) middleIs(s *step, text string, pos int) bool {
	for n, at := s.middle, 8; at+8 < int(s.len); n, at = n+1, at+8 {
		if t.words[n] != loadInside(text, pos+at) {
			return false
		}
	}
	return true
}

// add is like follow, but makes the step if it can.
func (t *trie) add(from path, text string, pos int) (*step, int) {
	if s, end := t.follow(from, text, pos); s != nil || end == 0 {
		return s, end
	}
	end, last, h := stretchAt(text, pos, from)
	for n := range uint64(maxProbes) {
		if id := &t.index[(h>>(64-indexBits)+n)%(1<<indexBits)]; *id == 0 {
			*id = path(len(t.steps))
			t.steps = append(t.steps, step{first: loadInside(text, pos), last: last, middle: uint32(len(t.words)), len: uint16(end - pos), from: from, id: *id})
			for at := pos + 8; at+8 < end; at += 8 {
				t.words = append(t.words, loadInside(text, at))
			}
			return &t.steps[*id], end
		}
	}
	return nil, end
}
