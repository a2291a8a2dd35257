package mlir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
)

// A Pipeline is a sequence of passes, each with the operations that it runs on. It does not change.
type Pipeline struct{ passes []pass }

type passKind uint8

const (
	sroa passKind = iota
	mem2reg
)

type pass struct {
	kind     passKind
	maxArray int      // 0 unless given as an option
	anchors  []string // the names of the operations, from below the root module down to that which it runs on
}

// ParsePipeline reads a pipeline in the syntax of mlir-opt's --pass-pipeline, such as
//
//	builtin.module(func.func(sroa{max-array-size=32}, mem2reg{region-simplify=false}))
//
// or a plain list of passes for the whole module, such as "sroa,mem2reg". The passes are sroa and mem2reg. The
// option region-simplify has no effect: no needless block argument is made in the first place.
func ParsePipeline(text string) (*Pipeline, error) {
	p := pipelineParser{rest: text}
	if p.list(nil, true); p.err == nil && p.rest != "" {
		p.fail("',' or the end")
	}
	if p.err != nil {
		return nil, fmt.Errorf("pass pipeline %q: %w", text, p.err)
	}
	return &Pipeline{p.passes}, nil
}

type pipelineParser struct {
	rest   string
	passes []pass
	err    error
}

func (p *pipelineParser) fail(expected string) {
	if p.err == nil && p.rest == "" {
		p.err = fmt.Errorf("expected %s at the end", expected)
	} else if p.err == nil {
		p.err = fmt.Errorf("expected %s before %q", expected, p.rest)
	}
}

func (p *pipelineParser) accept(punctuation string) bool {
	var ok bool
	p.rest, ok = strings.CutPrefix(strings.TrimSpace(p.rest), punctuation)
	p.rest = strings.TrimSpace(p.rest)
	return ok
}

func (p *pipelineParser) list(anchors []string, outermost bool) {
	if p.rest = strings.TrimSpace(p.rest); p.rest == "" || p.rest[0] == ')' {
		return
	}
	for more := true; more && p.err == nil; more = p.accept(",") {
		end := strings.IndexAny(p.rest+",", "(){}, \t\n")
		name := p.rest[:end]
		if p.rest = p.rest[end:]; name == "" {
			p.fail("a pass or an operation name")
			return
		}
		switch {
		case !p.accept("("):
			p.pass(name, anchors)
			continue
		case len(anchors) > lex.MaxDepth:
			p.fail("less nesting")
		case !outermost:
			p.list(append(slices.Clip(anchors), name), false)
		case name == "builtin.module" || name == "any":
			p.list(nil, false)
		default:
			p.err = fmt.Errorf("the outermost operation is a module: write builtin.module(%s(...))", name)
		}
		if !p.accept(")") {
			p.fail("')'")
		}
	}
}

func (p *pipelineParser) pass(name string, anchors []string) {
	next := pass{anchors: anchors}
	switch name {
	case "sroa":
	case "mem2reg":
		next.kind = mem2reg
	default:
		p.err = fmt.Errorf("unknown pass %q; the passes for MLIR are sroa and mem2reg", name)
		return
	}
	if p.accept("{") {
		options, rest, closed := strings.Cut(p.rest, "}")
		if p.rest = rest; !closed {
			p.fail("'}'")
		}
		for option := range strings.FieldsSeq(options) {
			if p.err == nil && !next.set(option) {
				p.err = fmt.Errorf("bad option %q for %s; sroa takes max-array-size=N, and mem2reg region-simplify=BOOL", option, name)
			}
		}
	}
	p.passes = append(p.passes, next)
}

func (p *pass) set(option string) bool {
	key, value, hasValue := strings.Cut(option, "=")
	if p.kind == mem2reg {
		_, err := strconv.ParseBool(value)
		return key == "region-simplify" && (err == nil || !hasValue)
	}
	p.maxArray, _ = strconv.Atoi(value)
	return key == "max-array-size" && p.maxArray > 0
}
