// Package asm reads and writes MLIR's text: the generic form of any operation, and the custom syntax of
// those in a [Table].
//
// [Scan] cuts a file into items, most of them one function, which can be worked on independently. A
// [Unit] parses an item, builds new operations, and writes the result. An operation keeps the text that
// it was read from, with holes where its operands, successors and regions stand. Writing copies that text
// and fills only the holes that changed, so one description of the syntax serves both directions.
package asm

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/mlir/ir"
)

// A Syntax describes operations that are written alike.
//
// Format lists what follows the name, separated by spaces. It is empty for operations that have only the
// generic form.
//
//	word  ,  ->  a|b   that keyword or punctuation, or one of several
//	%  %*              an operand; any number, with commas
//	^                  a successor and the values passed to it
//	$(%)  $[%]         anything in those brackets; each value named in it is an operand
//	$<>                anything in angle brackets
//	$attr  $typed      an attribute; one that may be followed by its type
//	$dict              an optional dictionary of attributes
//	$symbol  $string  $number
//	$word  $words      any keyword; any number of keywords, each perhaps with parentheses
//	$type=S  $types=S  a type, or several with commas. Each letter of S says what has it: a digit that
//	                   operand, * all operands, r a new result; of its element type, as a memref, E operand 0 and
//	                   e a new result
//	$result=T          a result of type T, or of unstated type, unless there already is one
//	$functype          the types of the operands and results; with =loose, perhaps not of every operand
//	$values            optional operands with their types, as in "%a, %b : i32, f32"
//	$arrow  $arrow=bare  optional result types after an arrow, with or without parentheses
//	$bound             an affine loop's bound: an operand, a number, or a map and its operands
//	$arg  $args        an argument of the next region; a list of them in parentheses
//	$inits=K           after the keyword K, optional "(%argument = %operand, ...)"
//	$signature         a function's arguments and results
//	$region  $else     a region; an optional one after "else"
//	<< ... >>  << ... >>*  a group that is optional, or repeats; its first element decides
//
// The suffix @name keeps an element's text as an attribute, and a last suffix ? makes it optional. The name
// should be that of the generic form, since a program may give an operation any other for its own ends.
type Syntax struct {
	Prefix string // such as "llvm."
	Names  string // separated by spaces
	Format string

	// The least that such an operation has, in either form.
	Operands, Results, Regions int

	Terminator bool
	// Isolated regions cannot see the values around them.
	Isolated bool
	// Graph regions need no terminator, and may use a value before its definition.
	Graph bool
	// Yield names the terminator that the regions may leave out.
	Yield string
	// Segments says how the generic form groups operands, with a letter for each group: o for the
	// operation's own, s for those of one successor, and c for those of all further successors, which the
	// attribute named by Cases counts.
	Segments, Cases string
}

// A Table is a set of operations with known syntax. It does not change, so goroutines may share it.
type Table struct {
	byName map[string]*definition
}

type definition struct {
	ir.Kind
	*Syntax
	format     []element
	hasRegions bool
}

// NewTable compiles syntaxes. The operations of syntaxes[i] get the [ir.Kind.Index] i+1. It panics if a
// format is malformed.
func NewTable(syntaxes []Syntax) *Table {
	t := &Table{byName: make(map[string]*definition, 4*len(syntaxes))}
	for i := range syntaxes {
		s := &syntaxes[i]
		format, _ := compile(strings.Fields(s.Format))
		for name := range strings.FieldsSeq(s.Names) {
			name = s.Prefix + name
			t.byName[name] = &definition{ir.Kind{Name: name, Index: i + 1}, s, format, strings.Contains(s.Format, "$region")}
		}
	}
	return t
}

// custom finds an operation with custom syntax, whose name may leave out a default dialect.
func (t *Table) custom(name string) *definition {
	def := t.byName[name]
	if def == nil && !strings.Contains(name, ".") {
		if def = t.byName["func."+name]; def == nil {
			def = t.byName["builtin."+name]
		}
	}
	return def
}

// An element is one part of a format.
type element struct {
	directive
	arg      string
	choices  []string // of a literal
	attr     string   // the name under which its text is kept
	optional bool
	group    []element
}

// A directive parses one kind of element. It reports false, having consumed nothing, if what comes next
// does not start such an element.
type directive struct {
	parse    func(*parser, *element) bool
	expected string
}

// compile compiles words up to the end of a group, and returns the rest from there on.
func compile(words []string) (format []element, rest []string) {
	for len(words) > 0 && !strings.HasPrefix(words[0], ">>") {
		var e element
		word := words[0]
		if word == "<<" {
			e.group, words = compile(words[1:])
			if e.parse = (*parser).optionalGroup; words[0] == ">>*" {
				e.parse = (*parser).repeatedGroup
			}
		} else {
			word, e.optional = strings.CutSuffix(word, "?")
			word, e.attr, _ = strings.Cut(word, "@")
			if strings.ContainsRune("$%^", rune(word[0])) {
				word, e.arg, _ = strings.Cut(word, "=")
				if e.directive = directiveNamed(word); e.parse == nil {
					panic(fmt.Sprintf("asm: unknown directive %q", word))
				}
			} else {
				e.parse, e.choices = (*parser).literal, []string{word}
				if word != "|" {
					e.choices = strings.Split(word, "|")
				}
			}
		}
		format, words = append(format, e), words[1:]
	}
	return format, words
}

func (e *element) describe() string {
	if e.choices != nil {
		return "'" + strings.Join(e.choices, "' or '") + "'"
	}
	return e.expected
}
