// Package golden compares the output of a test with a file, which the flag -update rewrites.
package golden

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Check fails the test unless the file at path holds got.
func Check(t testing.TB, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v (-update creates it)", err)
	}
	gotLines, wantLines := strings.Split(string(got)+"\n<end>", "\n"), strings.Split(string(want)+"\n<end>", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s:%d differs (-update rewrites it)\n got: %s\nwant: %s", path, i+1, gotLines[i], wantLines[i])
		}
	}
}

// Each runs a subtest for each file that matches pattern, and checks what run makes of the file
// against its neighbour with ".golden" added to the name.
func Each(t *testing.T, pattern string, run func(t *testing.T, path string, src []byte) []byte) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			Check(t, path+".golden", run(t, filepath.ToSlash(path), src))
		})
	}
}
