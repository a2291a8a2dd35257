package asm

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sroa/sroa/internal/abort"
)

// A lexer is a position in the text, always at the start of a token. It makes no token objects:
// the parser knows what may come next, and asks for that.
type lexer struct {
	text string
	pos  int
	c    byte // the byte at pos, or 0 at the end

	nameStart, nameEnd int // see sigilNameEnd
}

// A fault is an error in the text. The parser panics with one, and try turns it into an error.
type fault struct {
	pos     int
	message string
}

// try returns the fault that read raises, if any.
func try(read func()) *fault { return abort.Catch[fault](read) }

func failAt(pos int, format string, args ...any) {
	panic(&fault{pos, fmt.Sprintf(format, args...)})
}

// need fails at an offset unless ok.
func need(ok bool, pos int, message string) {
	if !ok {
		panic(&fault{pos, message})
	}
}

func (l *lexer) expected(what string) {
	if l.atEnd() {
		failAt(l.pos, "expected %s, but the file ends here", what)
	}
	l.refuseForeignByte()
	failAt(l.pos, "expected %s, found %q", what, l.text[l.pos:min(nameEnd(l.text, l.pos+1), l.pos+40)])
}

// refuseForeignByte names a character that may look like one of the syntax, or like nothing.
func (l *lexer) refuseForeignByte() {
	if l.c < ' ' || l.c > '~' {
		r, _ := utf8.DecodeRuneInString(l.text[l.pos:])
		failAt(l.pos, "the character %#U can stand only in a string or a comment", r)
	}
}

// here returns l.pos. Unlike the field, it is evaluated before the calls to its right.
func (l *lexer) here() int { return l.pos }

func (l *lexer) atEnd() bool { return l.pos >= len(l.text) }

// byteAt returns the byte at an offset, or 0 past the end.
func (l *lexer) byteAt(pos int) byte {
	if uint(pos) < uint(len(l.text)) {
		return l.text[pos]
	}
	return 0
}

// seek moves to the first token at or after an offset.
func (l *lexer) seek(pos int) {
	if pos+8 <= len(l.text) {
		w := loadInside(l.text, pos)
		if byte(w) == ' ' {
			pos, w = pos+1, w>>8
		} else if w&0xffffff == '\n'|' '<<8|' '<<16 {
			pos, w = pos+3, w>>24
		} else if uint16(w) == '\n'|'\n'<<8 {
			pos, w = pos+2, w>>16
		}
		if !blank[byte(w)] {
			l.pos, l.c = pos, byte(w)
			return
		}
	}
	l.skipSpace(pos)
}

// blank has the bytes that may start a gap between tokens.
var blank = [256]bool{0: true, ' ': true, '\t': true, '\r': true, '\n': true, ';': true, '/': true}

func (l *lexer) skipSpace(pos int) {
	text := l.text
	for pos < len(text) {
		switch c := text[pos]; {
		case c == '\n':
			pos++
		case c == ' ':
			for pos+8 <= len(text) && loadInside(text, pos) == ' '*eachByte {
				pos += 8
			}
			pos += bits.TrailingZeros64(load(text, pos)^' '*eachByte) / 8
		case c == ';':
			pos = lineEnd(text, pos)
		case c == '/' && l.byteAt(pos+1) == '*':
			n := strings.Index(text[pos+2:], "*/")
			need(n >= 0, pos, "the comment has no end")
			pos += n + 4
		case c == '\t' || c == '\r' || c == 0:
			pos++
		default:
			l.pos, l.c = pos, c
			return
		}
	}
	l.pos, l.c = len(text), 0
}

// lineEnd returns the offset of the next line feed or carriage return, or the end of the text.
func lineEnd(text string, pos int) int {
	for ; pos+8 <= len(text); pos += 8 {
		w := loadInside(text, pos)
		// Only the lowest mark is sure, of a byte that is at most a carriage return.
		if low := (w - ('\r'+1)*eachByte) &^ w & highBits; low != 0 {
			pos += bits.TrailingZeros64(low) / 8
			break
		}
	}
	for pos < len(text) && text[pos] != '\n' && text[pos] != '\r' {
		pos++
	}
	return pos
}

func (l *lexer) accept(c byte) bool {
	if l.c != c {
		return false
	}
	l.seek(l.pos + 1)
	return true
}

func (l *lexer) expect(c byte) {
	if l.c != c {
		l.expected(strconv.QuoteRune(rune(c)))
	}
	l.seek(l.pos + 1)
}

// more reports whether a list that ends in closer has another element. It reads the comma before
// each but the first, and the closer.
func (l *lexer) more(index int, closer byte) bool {
	if l.c == closer {
		l.seek(l.pos + 1)
		return false
	}
	if index > 0 && !l.accept(',') {
		l.expected("',' or " + strconv.QuoteRune(rune(closer)))
	}
	return true
}

func (l *lexer) lookingAt(prefix string) bool { return hasAt(l.text, l.pos, prefix) }

func hasAt(text string, pos int, s string) bool {
	return pos+len(s) <= len(text) && text[pos:pos+len(s)] == s
}

// peek returns the keyword here, or "". A word before a colon is a label, and no keyword.
func (l *lexer) peek() string {
	if !isLetter(l.c) {
		return ""
	}
	end := nameEnd(l.text, l.pos)
	if l.byteAt(end) == ':' {
		return ""
	}
	return l.text[l.pos:end]
}

// skip moves past a word that is known to be here.
func (l *lexer) skip(word string) { l.seek(l.pos + len(word)) }

func (l *lexer) acceptWord(word string) bool { return l.c == word[0] && l.takeWord(word) }

func (l *lexer) takeWord(word string) bool {
	if c := l.byteAt(l.pos + len(word)); isNameByte(c) || c == ':' || !l.lookingAt(word) {
		return false
	}
	l.skip(word)
	return true
}

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		l.expected("'" + word + "'")
	}
}

// oneOf reads one of some keywords, or returns "".
func (l *lexer) oneOf(words ...string) string {
	for _, word := range words {
		if l.acceptWord(word) {
			return word
		}
	}
	return ""
}

// word reads any word, even one before a colon.
func (l *lexer) word(what string) string {
	if !isLetter(l.c) {
		l.expected(what)
	}
	word := l.text[l.pos:nameEnd(l.text, l.pos)]
	l.skip(word)
	return word
}

// unsigned reads a number of at most limit.
func (l *lexer) unsigned(limit uint64) uint64 {
	n, end, fits := digits(l.text, l.pos)
	if end == l.pos {
		if !l.lookingAt("u0x") {
			l.expected("an unsigned integer")
		}
		var err error
		end = nameEnd(l.text, l.pos)
		n, err = strconv.ParseUint(l.text[l.pos+3:end], 16, 64)
		fits = err == nil
	}
	if !fits || n > limit {
		failAt(l.pos, "the number is above the limit of %d", limit)
	}
	l.seek(end)
	return n
}

func (l *lexer) uint32() uint32 { return uint32(l.unsigned(math.MaxUint32)) }

// inParens reads "(n)".
func (l *lexer) inParens(limit uint64) uint64 {
	l.expect('(')
	n := l.unsigned(limit)
	l.expect(')')
	return n
}

// stringEnd returns the offset after the string that starts at pos.
func stringEnd(text string, pos int) int {
	n := strings.IndexByte(text[pos+1:], '"')
	need(n >= 0, pos, "the string has no end")
	return pos + n + 2
}

func (l *lexer) string() string {
	if l.c != '"' {
		l.expected("a string")
	}
	start, end := l.pos, stringEnd(l.text, l.pos)
	l.seek(end)
	return unescape(l.text[start+1 : end-1])
}

// unescape decodes \\ and \XX. Any other backslash stands for itself.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		switch {
		case c != '\\':
		case i+1 < len(s) && s[i+1] == '\\':
			i++
		case i+2 < len(s) && hexDigit(s[i+1]) < 16 && hexDigit(s[i+2]) < 16:
			c = hexDigit(s[i+1])<<4 | hexDigit(s[i+2])
			i += 2
		}
		b.WriteByte(c)
	}
	return b.String()
}

// hexDigit returns the value of a digit, or 16.
func hexDigit(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case (c|0x20)-'a' < 6:
		return (c | 0x20) - 'a' + 10
	}
	return 16
}

// A symbol is the name of a value, type or comdat: some text, or a number if that is "".
type symbol struct {
	name   string
	number uint32
}

// symbol reads a name with its sigil.
func (l *lexer) symbol() symbol {
	s, end := l.symbolAt(l.pos + 1)
	l.seek(end)
	return s
}

func (l *lexer) symbolAt(pos int) (s symbol, end int) {
	switch c := l.byteAt(pos); {
	case isDigit(c):
		n, end, fits := digits(l.text, pos)
		need(fits && n < math.MaxUint32, pos, "the number is too large")
		return symbol{number: uint32(n)}, end
	case c == '"':
		end = stringEnd(l.text, pos)
		s.name = unescape(l.text[pos+1 : end-1])
		need(strings.IndexByte(s.name, 0) < 0, pos, "a name cannot hold a null byte")
		if s.name == "" {
			s.number = nextNumber
		}
		return s, end
	}
	end = nameEnd(l.text, pos)
	need(end > pos, pos, "expected a name")
	return symbol{name: l.text[pos:end]}, end
}

// nextNumber is the number of a definition that has neither name nor number.
const nextNumber = math.MaxUint32

// spell returns s for a message.
func (s symbol) spell(sigil byte) string {
	if s.name == "" {
		return fmt.Sprintf("%c%d", sigil, s.number)
	}
	return string(appendName([]byte{sigil}, s.name))
}

// metadataNameEnd is like nameEnd for the name after "!", which may have escapes.
func metadataNameEnd(text string, pos int) int {
	for pos = nameEnd(text, pos); pos < len(text) && text[pos] == '\\'; {
		pos = nameEnd(text, pos+1)
	}
	return pos
}

// atMetadataName reports whether the token here is like !name.
func (l *lexer) atMetadataName() bool {
	c := l.byteAt(l.pos + 1)
	return l.c == '!' && !isDigit(c) && (isNameByte(c) || c == '\\')
}

func (l *lexer) metadataName() string {
	start, end := l.pos+1, metadataNameEnd(l.text, l.pos+1)
	l.seek(end)
	return unescape(l.text[start:end])
}
