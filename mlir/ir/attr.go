package ir

import (
	"iter"
	"strconv"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
)

// Aliases maps the attribute and type aliases of a file, such as "#map" and "!pair", to their text.
type Aliases map[string]string

// An Attr is the text of an attribute, with any alias replaced by its definition. The zero Attr is
// absent, and every method of it finds nothing.
type Attr struct {
	Text string
	// Written is the alias that stood for Text, or else the same as Text.
	Written string
	aliases Aliases
}

// Attr returns the attribute that text spells.
func (a Aliases) Attr(text string) Attr {
	written := text
	for hops := 0; hops < lex.MaxDepth && strings.HasPrefix(text, "#"); hops++ {
		definition, ok := a[text]
		if !ok {
			break
		}
		text = definition
	}
	return Attr{text, written, a}
}

// Valid reports whether the attribute is present.
func (a Attr) Valid() bool { return a.Text != "" }

// Int decodes an integer or a Boolean. One written as an unsigned 64-bit number wraps around.
func (a Attr) Int() (int64, bool) {
	s := lex.Scanner{Src: a.Text}
	switch s.Word() {
	case "true":
		return 1, true
	case "false":
		return 0, true
	case "":
	default:
		return 0, false
	}
	digits, negative := strings.CutPrefix(s.Number(), "-")
	digits, hex := strings.CutPrefix(digits, "0x")
	base := 10
	if hex {
		base = 16
	}
	if digits == "" {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if negative {
		return -int64(n), err == nil && n <= 1<<63
	}
	return int64(n), err == nil
}

// Unquoted decodes a string or a symbol reference. Other text is returned as it is.
func (a Attr) Unquoted() string { return lex.Unquote(strings.TrimPrefix(a.Text, "@")) }

// Entries yields what lies between the attribute's first pair of brackets, cut at commas. An item of
// the form "key = value" is yielded as both; any other has an empty key. That covers arrays,
// dictionaries and the parameters of most dialects' attributes. The type in array<i32: 1, 2> is skipped.
func (a Attr) Entries() iter.Seq2[string, Attr] {
	return func(yield func(string, Attr) bool) {
		open := strings.IndexAny(a.Text, "<[{(")
		if open < 0 {
			return
		}
		s := lex.Scanner{Src: a.Text, Pos: open + 1}
		if strings.HasPrefix(a.Text, "array") && (s.Word() == "" || !s.Byte(':')) {
			return
		}
		for item := s.Item(); item != ""; item = s.Item() {
			key, value := cutKey(item)
			if !yield(key, a.aliases.Attr(value)) || !s.Byte(',') {
				return
			}
		}
	}
}

// cutKey splits an item at its first equals sign outside brackets and strings.
func cutKey(item string) (key, value string) {
	s := lex.Scanner{Src: item}
	if s.Word() == "" && s.Quoted() == "" && s.Name('!') == "" {
		return "", item
	}
	if s.Peek() == '<' && s.Balanced(nil) != "" {
		return "", item
	}
	key = item[:s.End()]
	if !s.Byte('=') {
		return "", item
	}
	s.Peek()
	return key, item[s.Pos:]
}

// Field returns an entry of a dictionary, or a named parameter. A key without a value gives "unit".
func (a Attr) Field(name string) Attr {
	if !strings.Contains(a.Text, name) {
		return Attr{}
	}
	for key, value := range a.Entries() {
		if key == "" && lex.Unquote(value.Text) == name {
			return Attr{Text: "unit"}
		}
		if lex.Unquote(key) == name {
			return value
		}
	}
	return Attr{}
}

// At returns the value of the ith entry.
func (a Attr) At(i int) Attr {
	for _, value := range a.Entries() {
		if i--; i < 0 {
			return value
		}
	}
	return Attr{}
}

// AppendInts appends the entries of a list of integers. It fails if one is anything else.
func (a Attr) AppendInts(ints []int64) ([]int64, bool) {
	for _, value := range a.Entries() {
		n, ok := value.Int()
		if !ok {
			return ints, false
		}
		ints = append(ints, n)
	}
	return ints, a.Valid()
}
