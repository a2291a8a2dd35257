package explain

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/sroa/sroa/remark"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryCauseHasWords(t *testing.T) {
	for cause := remark.None + 1; !strings.HasPrefix(cause.String(), "cause-"); cause++ {
		if w := wordsFor(cause); w == wordsFor(remark.None) || w.remarkName == "" || w.reason == "" || w.remedy == "" {
			t.Errorf("%v is %+v", cause, w)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "</script><!--<b>'\"\n\x1b[31m"
	slot := remark.Slot{
		Function: name, Name: name, Variable: name, Position: remark.Position{File: name, Line: 1},
		Cause: remark.Passed, Callee: name, Blame: name,
	}
	function := remark.Function{Name: name, Before: []string{name}, After: []string{name}, Allocas: []remark.Alloca{
		{Name: name, Partitions: []remark.Partition{{Type: name}}, Kept: []remark.Piece{{Slot: slot}}},
	}}
	r := &Report{Modules: []Module{{name, []remark.Slot{slot}, []remark.Function{function}, []remark.Skip{{Function: name}}}}}

	page := written(t, r.WriteHTML)
	if strings.Contains(page, "<b>") || strings.Contains(page, "<!--") {
		t.Error("a name became markup")
	}
	var index pageIndex
	data := regexp.MustCompile(`(?s)id="index">(.*?)</script>`).FindStringSubmatch(page)[1]
	if err := json.Unmarshal([]byte(data), &index); err != nil || index.Rows[0].Name != name {
		t.Errorf("the index is %s: %v", data, err)
	}
	var report struct{ Slots []jsonSlot }
	if err := json.Unmarshal([]byte(written(t, r.WriteJSON)), &report); err != nil || report.Slots[0].Variable != name {
		t.Errorf("the JSON is %+v: %v", report, err)
	}
	for _, text := range []string{written(t, r.WriteText), written(t, r.WriteRemarks)} {
		if strings.Contains(text, "\x1b") || !strings.Contains(text, `\n\x1b[31m`) {
			t.Errorf("control characters are not escaped in %q", text)
		}
	}
}

func TestEndlessSymbolStaysMangled(t *testing.T) {
	symbol := "_Z1f" + strings.Repeat("P", 5_000_000) + "i"
	if newNames().full(symbol) != symbol {
		t.Error("the symbol has changed")
	}
}

func TestEndlessInstructionIsCut(t *testing.T) {
	call := "call void @f(" + strings.Repeat("ptr %slot, ", 100_000)
	r := &Report{Modules: []Module{{Slots: []remark.Slot{{Blame: call}}}}}
	for _, write := range []func(io.Writer) error{r.WriteText, r.WriteJSON, r.WriteRemarks, r.WriteHTML} {
		if !strings.Contains(written(t, write), call[:longestBlame]+"...") {
			t.Error("the instruction is not cut")
		}
	}
}

func TestRemarksNameTheSymbolAsTheLinkerDoes(t *testing.T) {
	r := &Report{Modules: []Module{{Slots: []remark.Slot{{Function: "\x01-[View draw]"}}}}}
	if got := written(t, r.WriteRemarks); !strings.Contains(got, " '-[View draw]'\n") {
		t.Errorf("got\n%s", got)
	}
}
