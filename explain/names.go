package explain

import (
	"context"
	"strings"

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
func (n *names) full(symbol string) string { return n.spell(fullSpelling(symbol)) }

// bare returns a name without them.
func (n *names) bare(symbol string) string { return n.spell(spelling{symbol, true}) }

// short returns the full name, unless that would run over several lines.
func (n *names) short(symbol string) string { return n.spell(shortSpelling(symbol)) }

func fullSpelling(symbol string) spelling { return spelling{symbol, false} }

func shortSpelling(symbol string) spelling {
	const longSymbol = 48
	return spelling{symbol, len(symbol) > longSymbol}
}

// learn demangles on every core the entries' callees, and their functions as spell has them. On
// heavily templated C++ that takes as long as the passes do.
func (n *names) learn(entries []entry, spell func(symbol string) spelling) {
	var wanted []spelling
	for _, e := range entries {
		for _, s := range [...]spelling{spell(e.Function), shortSpelling(e.Callee)} {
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
