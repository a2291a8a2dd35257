package explain

import (
	"encoding/json"
	"io"

	"github.com/sroa/sroa/remark"
)

type jsonReport struct {
	Slots  []jsonSlot  `json:"slots"`
	Totals []jsonTotal `json:"totals"`
}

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
	names := newNames()
	entries := r.entries(names)
	names.learn(entries)
	report := jsonReport{Slots: make([]jsonSlot, len(entries)), Totals: []jsonTotal{}}
	for n, e := range entries {
		report.Slots[n] = toJSON(e.file, e.Slot, names)
	}
	byCause, _ := totals(entries)
	for _, t := range byCause {
		report.Totals = append(report.Totals, jsonTotal{t.cause.String(), t.slots, t.bytes})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

func toJSON(file string, s *remark.Slot, names *names) jsonSlot {
	says := words(s, names)
	slot := jsonSlot{
		Input: file, Function: names.full(s.Function), Symbol: s.Function, Name: s.Name, Variable: s.Variable,
		jsonPosition: jsonPosition(s.Position), Cause: s.Cause.String(), Callee: s.Callee, Reason: says.reason,
		Blame: jsonBlame{s.Blame, jsonPosition(s.BlamePosition)}, Fix: says.remedy,
	}
	if s.Size >= 0 {
		slot.Size = &s.Size
	}
	if s.Partial {
		slot.Offset = &s.Offset
	}
	return slot
}
