// Package lex scans MLIR's text. It makes no tokens: callers ask for what the grammar expects next.
package lex

import (
	"encoding/hex"
	"strings"
)

// MaxDepth is the deepest nesting of brackets, types or regions that is read.
const MaxDepth = 1000

// A Scanner is a position in a text. Every method that looks for something first skips white space and
// comments, and consumes nothing more if that something is not there.
type Scanner struct {
	Src string
	Pos int
	// Deepest is the deepest nesting of angle brackets that Balanced has seen.
	Deepest int

	gapStart, gapEnd int // the space skipped last
}

const (
	letter  = 1 << iota // starts a bare identifier
	inWord              // continues a bare identifier
	inName              // continues a name after %, ^, # or !
	special             // matters to Balanced
	gap                 // is white space, or may start a comment
)

var classes = func() (c [256]uint8) {
	for i := range 128 {
		switch b := byte(i); {
		case b|0x20 >= 'a' && b|0x20 <= 'z' || b == '_':
			c[i] = letter | inWord | inName
		case IsDigit(b) || b == '$' || b == '.':
			c[i] = inWord | inName
		case b == '-':
			c[i] = inName
		case b == '/':
			c[i] = special | gap
		case strings.IndexByte(" \t\n\r\x00", b) >= 0:
			c[i] = gap
		case strings.IndexByte(`()[]{}<>"#!%`, b) >= 0:
			c[i] = special
		}
	}
	return c
}()

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsLetter reports whether c starts a bare identifier.
func IsLetter(c byte) bool { return classes[c]&letter != 0 }

// Peek returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	src, i := s.Src, s.Pos
	if i < len(src) && classes[src[i]]&gap == 0 {
		return src[i]
	}
	return s.skipGap()
}

// skipGap is kept apart so that the rest of Peek is inlined.
func (s *Scanner) skipGap() byte {
	src, i := s.Src, s.Pos
	if i != s.gapEnd {
		s.gapStart = i
	}
	for ; i < len(src); i++ {
		c := src[i]
		if c == ' ' {
			continue
		}
		if classes[c]&gap == 0 || c == '/' && !strings.HasPrefix(src[i:], "//") {
			s.Pos, s.gapEnd = i, i
			return c
		}
		if c == '/' {
			i = LineEnd(src, i)
		}
	}
	s.Pos, s.gapEnd = len(src), len(src)
	return 0
}

// End returns the offset just past what was consumed last, before any space skipped since.
func (s *Scanner) End() int {
	if s.Pos == s.gapEnd {
		return s.gapStart
	}
	return s.Pos
}

// Start skips space and returns the offset of what comes next.
func (s *Scanner) Start() int {
	s.Peek()
	return s.Pos
}

// AtEnd reports whether nothing is left.
func (s *Scanner) AtEnd() bool { return s.Peek() == 0 }

// LineEnd returns the offset of the next line break from i on, or the length of src.
func LineEnd(src string, i int) int {
	if n := strings.IndexByte(src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(src)
}

// Byte consumes c.
func (s *Scanner) Byte(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.Pos++
	return true
}

// Literal consumes punctuation or a whole keyword.
func (s *Scanner) Literal(text string) bool {
	if s.Peek() != text[0] || len(text) > 1 && !strings.HasPrefix(s.Src[s.Pos:], text) {
		return false
	}
	end := s.Pos + len(text)
	if IsLetter(text[0]) && end < len(s.Src) && classes[s.Src[end]]&inWord != 0 {
		return false
	}
	s.Pos = end
	return true
}

// Word consumes a bare identifier.
func (s *Scanner) Word() string {
	if !IsLetter(s.Peek()) {
		return ""
	}
	return s.run(s.Pos+1, inWord)
}

// Name consumes a sigil and the name after it, such as %arg0 or #llvm.loop, and returns both.
func (s *Scanner) Name(sigil byte) string {
	if s.Peek() != sigil || s.Pos+1 == len(s.Src) || classes[s.Src[s.Pos+1]]&inName == 0 {
		return ""
	}
	if i := s.Pos + 1; IsDigit(s.Src[i]) {
		for i < len(s.Src) && IsDigit(s.Src[i]) {
			i++
		}
		return s.run(i, 0)
	}
	return s.run(s.Pos+2, inName)
}

// run consumes up to i, and then the bytes of a class.
func (s *Scanner) run(i int, class uint8) string {
	src, start := s.Src, s.Pos
	for i < len(src) && classes[src[i]]&class != 0 {
		i++
	}
	s.Pos = i
	return src[start:i]
}

// Digits consumes decimal digits.
func (s *Scanner) Digits() string {
	s.Peek()
	i := s.Pos
	for i < len(s.Src) && IsDigit(s.Src[i]) {
		i++
	}
	return s.run(i, 0)
}

// Number consumes an integer or floating-point literal, with its sign.
func (s *Scanner) Number() string {
	s.Peek()
	start := s.Pos
	if s.Byte('-'); !IsDigit(s.Peek()) {
		s.Pos = start
		return ""
	}
	body := s.run(s.Pos, inWord)
	if body[len(body)-1]|0x20 == 'e' && strings.Contains(body, ".") && s.Pos < len(s.Src) && (s.Src[s.Pos] == '+' || s.Src[s.Pos] == '-') {
		s.run(s.Pos+1, inWord)
	}
	return s.Src[start:s.Pos]
}

// Quoted consumes a string literal and returns it with its quotes.
func (s *Scanner) Quoted() string {
	if s.Peek() != '"' {
		return ""
	}
	end, ok := StringEnd(s.Src, s.Pos)
	if !ok {
		return ""
	}
	return s.run(end, 0)
}

// StringEnd returns the offset just past the string literal that starts at i. If the literal does not
// end on its line, it returns the end of the line and false.
func StringEnd(src string, i int) (int, bool) {
	for from := i + 1; ; {
		n := strings.IndexByte(src[from:], '"')
		if n < 0 || strings.IndexByte(src[from:from+n], '\n') >= 0 {
			return LineEnd(src, from), false
		}
		quote := from + n
		escapes := 0
		for src[quote-escapes-1] == '\\' {
			escapes++
		}
		if from = quote + 1; escapes%2 == 0 {
			return from, true
		}
	}
}

// Symbol consumes a symbol reference such as @f, @"a b" or @m::@f.
func (s *Scanner) Symbol() string {
	s.Peek()
	start := s.Pos
	for s.Byte('@') && (s.Word() != "" || s.Quoted() != "" || s.Digits() != "") {
		if !strings.HasPrefix(s.Src[s.Pos:], "::") {
			return s.Src[start:s.Pos]
		}
		s.Pos += 2
	}
	s.Pos = start
	return ""
}

// Balanced consumes the opening bracket at Pos and everything up to its partner. On failure it returns
// what was expected at Pos.
//
// Unless visit is nil, it is called with Pos at each %, # or ! that is not within angle brackets, where
// dialects may write anything. It must consume at least that byte.
func (s *Scanner) Balanced(visit func()) (expected string) {
	src := s.Src
	var few [32]byte
	closers, angles := few[:0], 0
	dialect := 0 // what angles was in the outermost body of a dialect's attribute or type, if one is open
	for i := s.Pos; i < len(src); i++ {
		c := src[i]
		if classes[c]&special == 0 {
			continue
		}
		switch c {
		case '<':
			if len(closers) > 0 && i+1 < len(src) && src[i+1] == '=' { // a comparison in an integer set
				continue
			}
			if angles++; dialect == 0 && opensDialect(src, i) {
				dialect = angles
			}
			s.Deepest = max(s.Deepest, angles)
			fallthrough
		case '[', '{':
			closers = append(closers, c+2)
		case '(':
			closers = append(closers, ')')
		case '>':
			if len(closers) == 0 || closers[len(closers)-1] != '>' || src[i-1] == '-' {
				continue
			}
			if angles--; angles < dialect {
				dialect = 0
			}
			fallthrough
		case ')', ']', '}':
			if want := closers[len(closers)-1]; c != want {
				s.Pos = i
				return "'" + string(want) + "'"
			}
			if closers = closers[:len(closers)-1]; len(closers) == 0 {
				s.Pos = i + 1
				return ""
			}
		case '"':
			end, ok := StringEnd(src, i)
			if !ok {
				s.Pos = end
				return `'"'`
			}
			i = end - 1
		case '/':
			if dialect == 0 && strings.HasPrefix(src[i:], "//") {
				i = LineEnd(src, i)
			}
		default:
			if visit != nil && angles == 0 {
				s.Pos = i
				visit()
				i = s.Pos - 1
			}
		}
	}
	s.Pos = len(src)
	return "'" + string(closers[len(closers)-1]) + "'"
}

// opensDialect reports whether the angle bracket at i follows a name such as #llvm.loop or !llvm.struct. MLIR finds the
// end of such a body without looking for comments.
func opensDialect(src string, i int) bool {
	for i > 0 && classes[src[i-1]]&inName != 0 {
		i--
	}
	return i > 0 && (src[i-1] == '#' || src[i-1] == '!')
}

// Item consumes one element of a comma-separated list, up to a comma, a closing bracket or the end, and
// returns it without the space around it.
func (s *Scanner) Item() string {
	s.Peek()
	start, end := s.Pos, s.Pos
	for {
		switch s.Peek() {
		case 0, ',', ')', ']', '}', '>':
			return s.Src[start:end]
		case '(', '[', '{', '<':
			if s.Balanced(nil) != "" {
				return s.Src[start:end]
			}
		case '"':
			s.Pos, _ = StringEnd(s.Src, s.Pos)
		default:
			if !s.Literal("->") {
				s.run(s.Pos+1, inWord)
			}
		}
		end = s.Pos
	}
}

// Unquote returns the text of a string literal. Other text is returned as it is.
func Unquote(text string) string {
	if len(text) < 2 || text[0] != '"' {
		return text
	}
	text = text[1 : len(text)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	var b []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			i++
			switch c = text[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			default:
				if decoded, err := hex.DecodeString(text[i:min(i+2, len(text))]); err == nil {
					c = decoded[0]
					i++
				}
			}
		}
		b = append(b, c)
	}
	return string(b)
}
