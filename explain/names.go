package explain

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ianlancetaylor/demangle"
)

// names demangles C++ and Rust symbols, each only once. Other symbols stay as they are.
type names struct{ known map[spelling]string }

type spelling struct {
	symbol string
	bare   bool
}

func newNames() *names { return &names{known: map[spelling]string{}} }

// full returns a name with its template arguments and parameters.
func (n *names) full(symbol string) string { return n.spell(spelling{symbol, false}) }

// bare returns a name without them.
func (n *names) bare(symbol string) string { return n.spell(spelling{symbol, true}) }

// short returns the full name, unless that would run over several lines.
func (n *names) short(symbol string) string {
	const longSymbol = 48
	return n.spell(spelling{symbol, len(symbol) > longSymbol})
}

func (n *names) spell(s spelling) string {
	name, ok := n.known[s]
	if !ok {
		// Substitutions can make a name exponentially longer than its symbol.
		options := []demangle.Option{demangle.MaxLength(12)}
		if s.bare {
			options = append(options, demangle.NoParams, demangle.NoTemplateParams, demangle.NoEnclosingParams)
		}
		name = demangle.Filter(strings.TrimPrefix(s.symbol, "\x01"), options...)
		n.known[s] = name
	}
	return name
}

// printable escapes what a terminal or a YAML reader would not take as text.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsPrint(r)) }) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}
