package sroa

import (
	"strings"
	"testing"
)

func TestParsePipeline(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "sroa",
		"mem2reg, sroa<preserve-cfg>":            "mem2reg sroa<preserve-cfg>",
		"module(function(sroa,mem2reg)),verify":  "sroa mem2reg verify",
		"function( sroa ),function(rvsdg-sroa) ": "sroa rvsdg-sroa",
		"function()":                             "",
	} {
		passes, err := parsePipeline(text)
		var names []string
		for _, p := range passes {
			names = append(names, p.name)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"gvn":            `unknown pass "gvn"`,
		"sroa,":          `unknown pass ""`,
		"sroa<fast>":     `unknown pass "sroa<fast>"`,
		"loop(sroa)":     `unknown pass "loop"`,
		"function(sroa":  "do not match",
		"sroa),function": "do not match",
	} {
		if _, err := parsePipeline(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
