package asm

// What the outline and the parser both read: attributes, types and locations, as stretches of text.

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/internal/abort"
	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

// A reader stops at the first fault, by panicking with a *fault that catch turns into an error.
type reader struct {
	lex.Scanner
	types *ir.Types
	// checkAlias, if set, is called at each # or ! that may start an alias, and consumes it.
	checkAlias func()
}

type fault struct {
	offset    int
	message   string
	unknownOp string
}

// catch runs read and returns its fault, if any.
func catch(read func()) *fault { return abort.Catch[fault](read) }

func failAt(offset int, format string, args ...any) {
	panic(&fault{offset: offset, message: fmt.Sprintf(format, args...)})
}

func (r *reader) expected(what string) {
	if r.AtEnd() {
		failAt(r.End(), "expected %s", what)
	}
	found := r.Src[r.Pos:min(r.Pos+24, len(r.Src))]
	if i := strings.IndexAny(found, " \t\r\n"); i >= 0 {
		found = found[:i]
	}
	at := r.Pos
	if end := r.End(); strings.Contains(r.Src[end:at], "\n") && !strings.HasPrefix(what, "an operation") {
		at = end // what is missing belongs on the line before
	}
	failAt(at, "expected %s, found %q", what, found)
}

func (r *reader) expect(c byte) {
	if !r.Byte(c) {
		r.expected("'" + string(c) + "'")
	}
}

// brackets consumes the brackets that open with c, if they come next, and returns them.
func (r *reader) brackets(c byte, visit func()) string {
	if r.Peek() != c {
		return ""
	}
	start := r.Pos
	if want := r.Balanced(visit); want != "" {
		r.expected(want)
	}
	return r.Src[start:r.Pos]
}

func (r *reader) atResources() bool {
	return r.Peek() == '{' && strings.HasPrefix(r.Src[r.Pos:], "{-#")
}

func (r *reader) dictionary() string {
	if r.atResources() {
		return ""
	}
	return r.brackets('{', r.checkAlias)
}

// location consumes an optional loc(...).
func (r *reader) location() string {
	start := r.Start()
	if !r.Literal("loc") {
		return ""
	}
	if r.brackets('(', r.checkAlias) == "" {
		r.expected("'('")
	}
	return r.Src[start:r.Pos]
}

// attribute consumes an attribute, up to any ": type" after it.
func (r *reader) attribute() bool {
	switch c := r.Peek(); c {
	case '[', '{', '<':
		r.brackets(c, r.checkAlias)
	case '"':
		return r.Quoted() != ""
	case '@':
		return r.Symbol() != ""
	case '#':
		if r.checkAlias != nil {
			r.checkAlias()
		} else if r.Name('#') == "" {
			return false
		}
		r.brackets('<', nil)
	default:
		if r.Literal("distinct") {
			return r.brackets('[', nil) != "" && r.brackets('<', nil) != ""
		}
		// A builtin attribute that starts with a keyword is shaped like a type.
		return r.Number() != "" || r.location() != "" || r.typeText() != ""
	}
	return true
}

// typeText consumes a type.
func (r *reader) typeText() string {
	start := r.Start()
	function := r.brackets('(', nil) != ""
	if function && !r.Literal("->") {
		r.expected("'->'")
	}
	switch {
	case r.Name('!') != "" || r.Word() != "":
		r.brackets('<', nil)
	case !function:
		return ""
	case r.brackets('(', nil) == "":
		r.expected("a type")
	}
	return r.Src[start:r.End()]
}

// optionalType consumes a type, or returns nil.
func (r *reader) optionalType() *ir.Type {
	start := r.Start()
	text := r.typeText()
	if text == "" {
		return nil
	}
	t, err := r.types.Parse(text)
	if err != nil {
		failAt(start, "%v", err)
	}
	return t
}

func (r *reader) typ() *ir.Type {
	t := r.optionalType()
	if t == nil {
		r.expected("a type")
	}
	return t
}
