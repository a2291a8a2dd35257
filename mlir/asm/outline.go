package asm

// The outline of a file is found by matching brackets, without parsing a function. Only aliases and the
// headers of modules are read.

import (
	"cmp"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

// A File is the outline of one module's text. It does not change, so goroutines may share it.
type File struct {
	Source  *Source
	Aliases ir.Aliases
	Items   []Item
	Modules []*Module // each before those in it

	hasRoot bool
}

// An Item is a run of operations, or else text to copy: an alias, resources, or one end of a module.
type Item struct {
	Module *Module // the innermost module around it, if there is one
	// Ops tells whether the item holds operations, to be parsed by a Unit.
	Ops bool

	start, end int
	inner      []Item // the aliases and resources among its operations
	fault      *fault // that ended the outline, to be reported after those of earlier items
}

// Size returns the length of the item's text.
func (it Item) Size() int { return it.end - it.start }

// A Module is a builtin.module whose body was cut into items.
type Module struct {
	Parent *Module
	Offset int
	// Attrs is the text of its attribute dictionary.
	Attrs string

	depth int // the number of modules around its body, itself included
	file  *File
}

// Nesting returns the number of modules around the body of m, not counting the root. The root is the only
// top-level operation if that is a module, and else an unwritten one around the file, for which m is nil.
func (m *Module) Nesting() int {
	switch {
	case m == nil:
		return 0
	case m.file.hasRoot:
		return m.depth - 1
	}
	return m.depth
}

// Scan returns the outline of a chunk of src. Faults in the text are left for [Unit.Parse] to report.
func Scan(src *Source, chunk Chunk) *File {
	f := &File{Source: src, Aliases: ir.Aliases{}}
	o := outliner{file: f}
	o.Src, o.Pos, o.types = src.text[:chunk.End], chunk.Start, ir.NewTypes(f.Aliases)
	if fault := catch(func() { o.body(nil) }); fault != nil {
		f.Items = append(f.Items, Item{fault: fault, Ops: true})
	}
	return f
}

type outliner struct {
	reader
	file *File
}

func (o *outliner) add(m *Module, start int, ops bool) {
	o.file.Items = append(o.file.Items, Item{Module: m, Ops: ops, start: start, end: o.End()})
}

// body outlines the body of m, or the whole file if m is nil.
func (o *outliner) body(m *Module) {
	first, bodyStart := len(o.file.Items), o.Start()
	var definitions []Item
	var inner *Module
	ops, sharesValues := 0, false
	for !o.AtEnd() && (m == nil || o.Peek() != '}') {
		start, c := o.Pos, o.Peek()
		if m == nil && o.definition() {
			o.add(nil, start, false)
			definitions = append(definitions, o.file.Items[len(o.file.Items)-1])
			continue
		}
		ops++
		if inner = o.module(m); inner == nil {
			sharesValues = sharesValues || c == '%'
			o.skimOp()
			o.add(m, start, true)
		}
	}
	if m == nil && ops == 1 && inner != nil {
		o.file.hasRoot = true
	}
	if sharesValues { // so the operations cannot be parsed apart
		o.file.Items = append(o.file.Items[:first], definitions...)
		o.add(m, bodyStart, true)
		o.file.Items[len(o.file.Items)-1].inner = definitions
	}
}

// definition consumes an alias or a section of resources.
func (o *outliner) definition() bool {
	start, sigil := o.Pos, o.Peek()
	if o.atResources() {
		o.brackets('{', nil)
		return true
	}
	if sigil != '#' && sigil != '!' {
		return false
	}
	name := o.Name(sigil)
	if name == "" {
		o.expected("the name of an alias")
	}
	if _, defined := o.file.Aliases[name]; defined {
		failAt(start, "redefinition of alias '%s'", name)
	}
	o.expect('=')
	value := o.Start()
	if sigil == '!' {
		o.typ()
	} else if !o.attribute() {
		o.expected("an attribute")
	} else if o.Byte(':') {
		o.typ()
	}
	text := o.Src[value:o.End()]
	o.file.Aliases[name] = cmp.Or(o.file.Aliases[text], text) // so that no chain of aliases has to be followed
	return true
}

// module outlines a module, if one comes next.
func (o *outliner) module(parent *Module) *Module {
	offset, attrs := o.Pos, ""
	generic := o.Literal(`"builtin.module"`)
	switch {
	case generic:
		o.expect('(')
		o.expect(')')
		o.brackets('<', nil)
		o.expect('(')
	case o.Literal("module") || o.Literal("builtin.module"):
		if o.Symbol(); o.Literal("attributes") {
			attrs = o.dictionary()
		}
	default:
		return nil
	}
	m := &Module{Parent: parent, Offset: offset, Attrs: attrs, depth: 1, file: o.file}
	o.file.Modules = append(o.file.Modules, m)
	if parent != nil {
		m.depth += parent.depth
	}
	if m.depth > lex.MaxDepth {
		failAt(m.Offset, "modules are nested more than %d deep", lex.MaxDepth)
	}
	if o.expect('{'); o.Name('^') != "" {
		o.expect(':')
	}
	o.add(parent, m.Offset, false)
	o.body(m)
	start := o.Start()
	if o.expect('}'); generic {
		o.expect(')')
		m.Attrs = o.dictionary()
		o.expect(':')
		o.typ()
	}
	o.location()
	o.add(parent, start, false)
	return m
}

// skimOp consumes at least one byte, and goes on until it sees the start of another operation outside
// brackets. Missing such a start does no harm, as an item may hold several operations. Text that cannot be
// skimmed is all left to one item, whose parser will find the fault.
func (o *outliner) skimOp() {
	start := o.Pos
	for last := byte('='); !o.AtEnd(); last = o.Src[o.End()-1] {
		c := o.Peek()
		if o.Pos > start && (c == '}' || last != '=' && o.startsOp(last)) {
			return
		}
		switch c {
		case '{':
			o.Pos, _ = skimBraces(o.Src, o.Pos)
		case '(', '[', '<':
			if o.Balanced(nil) != "" {
				o.Pos = len(o.Src)
			}
		case '"':
			o.Pos, _ = lex.StringEnd(o.Src, o.Pos)
		default:
			if o.Word() == "" && o.Symbol() == "" && o.Name(c) == "" {
				o.Pos++
			}
		}
	}
}

// startsOp reports whether an operation or a definition comes next, after a token that ends in last.
func (o *outliner) startsOp(last byte) bool {
	s := lex.Scanner{Src: o.Src, Pos: o.Pos}
	apart := last == '}' || strings.Contains(o.Src[o.End():o.Pos], "\n")
	switch c := s.Peek(); c {
	case '{':
		return o.atResources()
	case '#', '!':
		return (apart || c == '#') && s.Name(c) != "" && s.Byte('=') // but not "memref.global @g : !t = ..."
	case '%':
		return apart
	case '"':
		return apart && s.Quoted() != "" && s.Byte('(')
	}
	word := s.Word()
	return word == "module" || apart && strings.Contains(word, ".")
}

// skimBraces returns the offset just past the braces that open at i. Nearly all of a file passes through
// here before the work is shared out, so it looks at nothing but braces, strings and comments.
func skimBraces(src string, i int) (end int, closed bool) {
	start, doubted := i, false
	for depth := 0; i < len(src); i++ {
		if !skimmed[src[i]] {
			continue
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1, true
			}
		case '"':
			end, _ := lex.StringEnd(src, i)
			i = end - 1
		case '/':
			if !strings.HasPrefix(src[i:], "//") {
				continue
			}
			// After an angle bracket it may be no comment but a dialect's own text, as in #x.link<file://a>.
			if before := src[start:i]; !doubted && strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "<") {
				if s := (lex.Scanner{Src: src, Pos: start}); s.Balanced(nil) == "" {
					return s.Pos, true
				}
				doubted = true
			}
			i = lex.LineEnd(src, i)
		}
	}
	return len(src), false
}

var skimmed = [256]bool{'{': true, '}': true, '"': true, '/': true}
