package sroa

import (
	"fmt"
	"slices"
	"strings"
)

// A PipelineError is a fault in [Options.Passes].
type PipelineError struct{ Message string }

func (e *PipelineError) Error() string { return e.Message }

type passKind uint8

const (
	passSROA passKind = iota
	passMem2Reg
	passRVSDG
	passVerify
)

// A pass is one step of a pipeline for LLVM IR.
type pass struct {
	name        string
	kind        passKind
	preserveCFG bool
}

var knownPasses = [...]pass{
	{name: "sroa", kind: passSROA},
	{name: "sroa<modify-cfg>", kind: passSROA},
	{name: "sroa<preserve-cfg>", kind: passSROA, preserveCFG: true},
	{name: "mem2reg", kind: passMem2Reg},
	{name: "rvsdg-sroa", kind: passRVSDG},
	{name: "verify", kind: passVerify},
}

type pipeline []pass

func (p pipeline) has(kind passKind) bool {
	return slices.ContainsFunc(p, func(s pass) bool { return s.kind == kind })
}

// parsePipeline reads opt's syntax. Every pass works on one function, so function(...) and
// module(...) only group.
func parsePipeline(text string) (pipeline, error) {
	if text == "" {
		text = "sroa"
	}
	var passes pipeline
	depth := 0
	for item := range strings.SplitSeq(text, ",") {
		opened := false
		for {
			group, inner, ok := strings.Cut(item, "(")
			if !ok {
				break
			}
			if group = strings.TrimSpace(group); group != "function" && group != "function<eager-inv>" && group != "module" {
				return nil, unknownPass(group)
			}
			item, opened = inner, true
			depth++
		}
		name := strings.TrimSpace(strings.TrimRight(item, ") \t"))
		closed := strings.Count(item, ")")
		if depth -= closed; depth < 0 {
			break
		}
		if name == "" && opened && closed > 0 {
			continue
		}
		known := slices.IndexFunc(knownPasses[:], func(p pass) bool { return p.name == name })
		if known < 0 {
			return nil, unknownPass(name)
		}
		passes = append(passes, knownPasses[known])
	}
	if depth != 0 {
		return nil, &PipelineError{fmt.Sprintf("the parentheses of the pipeline %q do not match", text)}
	}
	return passes, nil
}

func unknownPass(name string) error {
	var names []string
	for _, p := range knownPasses {
		names = append(names, p.name)
	}
	return &PipelineError{fmt.Sprintf("unknown pass %q; the passes are %s", name, strings.Join(names, ", "))}
}
