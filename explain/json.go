package explain

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/sroa/sroa/remark"
)

type jsonSlot struct {
	Input    string `json:"input"`
	Function string `json:"function"`
	Symbol   string `json:"symbol"`
	Name     string `json:"name"`
	Variable string `json:"variable,omitempty"`
	Offset   *int64 `json:"offset,omitempty"`
	jsonPosition
	Size   *int64    `json:"size"`
	Cause  string    `json:"cause"`
	Callee string    `json:"callee,omitempty"`
	Reason string    `json:"reason"`
	Blame  jsonBlame `json:"blame"`
	Fix    string    `json:"fix"`
}

type jsonBlame struct {
	Instruction string `json:"instruction"`
	jsonPosition
}

type jsonPosition struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

type jsonTotal struct {
	Cause string `json:"cause"`
	Slots int64  `json:"slots"`
	Bytes int64  `json:"bytes"`
}

// WriteJSON writes one object with the lists "slots", largest first, and "totals".
func (r *Report) WriteJSON(w io.Writer) error {
	out := newPrinter(w)
	names := newNames()
	entries := r.entries(names)
	names.learn(entries, fullSpelling)
	out.raw("{\n  \"slots\": ")
	if err := writeList(out, entries, func(e entry) jsonSlot { return toJSON(e.file, e.Slot, names) }); err != nil {
		return err
	}
	out.raw(",\n  \"totals\": ")
	byCause, _ := totals(entries)
	if err := writeList(out, byCause, func(t total) jsonTotal { return jsonTotal{t.cause.String(), t.slots, t.bytes} }); err != nil {
		return err
	}
	out.raw("\n}\n")
	return out.Flush()
}

// writeList encodes one item at a time. The whole list at once would take several times its size
// in memory.
func writeList[T any, J jsonSlot | jsonTotal](out printer, items []T, convert func(T) J) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("    ", "  ")
	encoder.SetEscapeHTML(false)
	before, after := "[\n    ", "[]"
	for _, item := range items {
		text.Reset()
		if err := encoder.Encode(convert(item)); err != nil {
			return err
		}
		out.raw(before)
		_, _ = out.Write(bytes.TrimSpace(text.Bytes()))
		before, after = ",\n    ", "\n  ]"
	}
	out.raw(after)
	return nil
}

func toJSON(file string, s *remark.Slot, names *names) jsonSlot {
	says := words(s, names)
	slot := jsonSlot{
		Input: file, Function: names.full(s.Function), Symbol: s.Function, Name: s.Name, Variable: s.Variable,
		jsonPosition: jsonPosition(s.Position), Cause: s.Cause.String(), Callee: s.Callee, Reason: says.reason,
		Blame: jsonBlame{blame(s), jsonPosition(s.BlamePosition)}, Fix: says.remedy,
	}
	if s.Size >= 0 {
		slot.Size = &s.Size
	}
	if s.Partial {
		slot.Offset = &s.Offset
	}
	return slot
}
