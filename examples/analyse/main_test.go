package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReportAndRewrite(t *testing.T) {
	const want = `most called:
       2  measure, first at area.c:3:3
largest locals:
      16  sides at area.c:2:7
multiplications made shifts: 1
`
	output := filepath.Join(t.TempDir(), "area.ll")
	var report strings.Builder
	if err := run(t.Context(), &report, []string{"testdata/area.ll", output}); err != nil {
		t.Fatal(err)
	}
	if report.String() != want {
		t.Errorf("got\n%swant\n%s", &report, want)
	}
	if got, err := os.ReadFile(output); err != nil || !strings.Contains(string(got), "shl i32 %side, 3") {
		t.Errorf("want a shift, got error %v and\n%s", err, got)
	}
}
