package explain

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A printer writes a report piece by piece. Flush reports the first failure of any of them.
type printer struct{ *bufio.Writer }

func newPrinter(w io.Writer) printer { return printer{bufio.NewWriterSize(w, 64<<10)} }

// line keeps each part from breaking the line or driving the terminal.
func (p printer) line(parts ...string) {
	for _, part := range parts {
		p.raw(printable(part))
	}
	p.raw("\n")
}

func (p printer) raw(text string) { _, _ = p.WriteString(text) }

// printable escapes what a terminal or a YAML reader would not take as text.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsPrint(r)) }) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}
