package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/sroa/sroa/internal/testtool"
)

func TestFibonacci(t *testing.T) {
	text, bitcode := filepath.Join(t.TempDir(), "fib.ll"), filepath.Join(t.TempDir(), "fib.bc")
	if err := run(t.Context(), []string{"testdata/fib.txt", text, bitcode}); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(text); err != nil || bytes.Contains(got, []byte("alloca")) || !bytes.Contains(got, []byte("phi")) {
		t.Errorf("want phis and no allocas, got error %v and\n%s", err, got)
	}
	for _, name := range []string{text, bitcode} {
		if got := testtool.Run(t, nil, "lli-22", name); string(got) != "0\n2\n8\n34\n144\n610\n" {
			t.Errorf("%s prints %q", name, got)
		}
	}
}

func TestFaultHasPosition(t *testing.T) {
	const want = "bad.txt:2:7: expected a field x or y"
	if _, err := compile("bad.txt", "a.x = 1\nprint(a.z)"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
