package explain

import (
	"context"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ianlancetaylor/demangle"

	"github.com/sroa/sroa/internal/parallel"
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
func (n *names) short(symbol string) string { return n.spell(shortSpelling(symbol)) }

func shortSpelling(symbol string) spelling {
	const longSymbol = 48
	return spelling{symbol, len(symbol) > longSymbol}
}

// learn demangles on every core what short will be asked for. On heavily templated C++ that takes
// as long as the passes do.
func (n *names) learn(entries []entry) {
	var wanted []spelling
	for _, e := range entries {
		for _, symbol := range []string{e.Function, e.Callee} {
			s := shortSpelling(symbol)
			if _, ok := n.known[s]; !ok {
				n.known[s], wanted = "", append(wanted, s)
			}
		}
	}
	const batch = 32
	spelled := make([]string, len(wanted))
	_ = parallel.Each(context.Background(), (len(wanted)+batch-1)/batch, 0, func() func(int) error {
		return func(job int) error {
			for i := job * batch; i < min(len(wanted), (job+1)*batch); i++ {
				spelled[i] = wanted[i].demangle()
			}
			return nil
		}
	})
	for i, s := range wanted {
		n.known[s] = spelled[i]
	}
}

func (n *names) spell(s spelling) string {
	name, ok := n.known[s]
	if !ok {
		name = s.demangle()
		n.known[s] = name
	}
	return name
}

const longestSymbol = 16 << 10

// unmarked removes the byte that tells LLVM to put no prefix before a symbol.
func unmarked(symbol string) string { return strings.TrimPrefix(symbol, "\x01") }

func (s spelling) demangle() string {
	symbol := unmarked(s.symbol)
	// The demangler recurses as deeply as a symbol nests, and takes time quadratic in that.
	if len(symbol) > longestSymbol {
		return symbol
	}
	// Substitutions can make a name exponentially longer than its symbol.
	options := []demangle.Option{demangle.MaxLength(12)}
	if s.bare {
		options = append(options, demangle.NoParams, demangle.NoTemplateParams, demangle.NoEnclosingParams)
	}
	return demangle.Filter(symbol, options...)
}

// printable escapes what a terminal or a YAML reader would not take as text.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsPrint(r)) }) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}
