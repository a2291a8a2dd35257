package explain

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/remark"
)

// The page holds its data as JSON, in which "<" is escaped, and its script puts strings from the
// input only into text nodes. Each function is a script element of its own, parsed when it is
// first shown, so a large module opens as fast as its index does.
var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

type pageIndex struct {
	Files     []string       `json:"files"`
	Functions []pageFunction `json:"functions"`
	Rows      []pageRow      `json:"rows"`
}

type pageFunction struct {
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	File   int    `json:"file"`
}

// A pageRow is what the list and the search need of an alloca.
type pageRow struct {
	Function int    `json:"fn"`
	Alloca   int    `json:"at"`
	Name     string `json:"name"`
	Place    string `json:"place,omitempty"`
	Size     int64  `json:"size"`
	Left     int64  `json:"left,omitempty"` // bytes
	Reason   string `json:"reason,omitempty"`
}

type pageBody struct {
	Before  string       `json:"before"`
	After   string       `json:"after"`
	Allocas []pageAlloca `json:"allocas"`
}

type pageAlloca struct {
	Name       string          `json:"name"`
	Line       int             `json:"line"`
	Slices     []pageSlice     `json:"slices,omitempty"`
	Partitions []pagePartition `json:"partitions,omitempty"`
	Kept       []pagePiece     `json:"kept,omitempty"`
}

type pageSlice struct {
	Begin      uint64 `json:"begin"`
	End        uint64 `json:"end"`
	Op         string `json:"op"`
	Line       int    `json:"line"`
	Splittable bool   `json:"splittable,omitempty"`
	Blocking   bool   `json:"blocking,omitempty"`
}

type pagePartition struct {
	Begin  uint64 `json:"begin"`
	End    uint64 `json:"end"`
	Type   string `json:"type"`
	Reason string `json:"reason,omitempty"`
}

type pagePiece struct {
	Name      string `json:"name"`
	Size      int64  `json:"size"`
	Reason    string `json:"reason"`
	Blame     string `json:"blame"`
	Place     string `json:"place,omitempty"`
	Fix       string `json:"fix"`
	Line      int    `json:"line"`
	BlameLine int    `json:"blameLine"`
}

// WriteHTML writes a page that needs no other file. For each alloca it draws the uses and the
// partitions of its bytes, beside its function before and after. A module without Functions gets
// the list and the causes alone.
func (r *Report) WriteHTML(w io.Writer) error {
	out := newPrinter(w)
	encoder := json.NewEncoder(out)
	open := func(id string) { out.raw(`<script type="application/json" id="` + id + `">`) }
	out.raw(strings.Replace(pageHTML, "/* style */", pageCSS, 1))

	names := newNames()
	wanted := r.functionFilter(names)
	index := pageIndex{Files: []string{}, Functions: []pageFunction{}, Rows: []pageRow{}}
	for file, m := range r.Modules {
		index.Files = append(index.Files, m.File)
		functions := m.Functions
		if len(functions) == 0 {
			functions = functionsOf(m.Slots)
		}
		for _, f := range functions {
			if !wanted(f.Name) {
				continue
			}
			body := index.add(f, file, r.MinSize, names)
			if len(body.Allocas) == 0 {
				continue
			}
			open("f" + strconv.Itoa(len(index.Functions)-1))
			if err := encoder.Encode(body); err != nil {
				return err
			}
			out.raw("</script>\n")
		}
	}
	slices.SortStableFunc(index.Rows, func(a, b pageRow) int {
		return cmp.Or(cmp.Compare(rank(b.Left), rank(a.Left)), cmp.Compare(rank(b.Size), rank(a.Size)))
	})
	open("index")
	if err := encoder.Encode(index); err != nil {
		return err
	}
	out.raw("</script>\n<script>\n" + pageJS + "</script>\n")
	return out.Flush()
}

// add indexes the allocas of f that are large enough, and returns their details.
func (index *pageIndex) add(f remark.Function, file int, minSize int64, names *names) pageBody {
	var body pageBody
	for _, a := range f.Allocas {
		if rank(a.Size) < minSize {
			continue
		}
		row := pageRow{
			Function: len(index.Functions), Alloca: len(body.Allocas),
			Name: cmp.Or(a.Variable, a.Name), Place: a.Position.String(), Size: a.Size,
		}
		detail := toPage(a, names)
		for _, k := range detail.Kept {
			row.Left += k.Size
			row.Reason = cmp.Or(row.Reason, k.Reason)
		}
		index.Rows = append(index.Rows, row)
		body.Allocas = append(body.Allocas, detail)
	}
	if len(body.Allocas) > 0 {
		index.Functions = append(index.Functions, pageFunction{names.short(f.Name), f.Name, file})
		body.Before, body.After = strings.Join(f.Before, "\n"), strings.Join(f.After, "\n")
	}
	return body
}

func toPage(a remark.Alloca, names *names) pageAlloca {
	detail := pageAlloca{Name: a.Name, Line: a.Line}
	for _, s := range a.Slices {
		detail.Slices = append(detail.Slices, pageSlice(s))
	}
	for _, p := range a.Partitions {
		partition := pagePartition{Begin: p.Begin, End: p.End, Type: p.Type}
		if p.Cause != remark.None {
			partition.Reason = wordsFor(p.Cause).reason
		}
		detail.Partitions = append(detail.Partitions, partition)
	}
	for _, k := range a.Kept {
		says := words(&k.Slot, names)
		detail.Kept = append(detail.Kept, pagePiece{k.Name, k.Size, says.reason, blame(&k.Slot), k.BlamePosition.String(), says.remedy, k.Line, k.BlameLine})
	}
	return detail
}

// functionsOf stands in for the plans of a module that has none.
func functionsOf(slots []remark.Slot) (functions []remark.Function) {
	for _, s := range slots {
		if len(functions) == 0 || functions[len(functions)-1].Name != s.Function {
			functions = append(functions, remark.Function{Name: s.Function})
		}
		f := &functions[len(functions)-1]
		f.Allocas = append(f.Allocas, remark.Alloca{
			Name: s.Name, Variable: s.Variable, Position: s.Position, Size: s.Size, Kept: []remark.Piece{{Slot: s}},
		})
	}
	return functions
}
