package main

import (
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"testing"
)

func hasFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	var got []string
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, path)
		}
		return nil
	})
	if !slices.Equal(got, want) {
		t.Errorf("%s has %v, want %v", folder, got, want)
	}
}

func TestOutDirMirrorsTheTreeAndCarriesOn(t *testing.T) {
	llvm, mlir := enter(t)
	writeFile(t, "src/a/bad.ll", "define")
	writeFile(t, "src/a/one.LL", llvm)
	writeFile(t, "src/b/c/two.mlir", mlir)
	writeFile(t, "src/notes.txt", "")
	writeFile(t, "other/three.ll", llvm)
	invoke(t, "", "-out-dir", "out", "src", "other/three.ll", "gone.ll").fails("bad.ll:1:", "gone.ll", "3 modules transformed into out, 2 failed")
	hasFiles(t, "out", "a/one.LL", "b/c/two.mlir", "three.ll")
	promoted(t, readFile(t, "out/a/one.LL"))
	promoted(t, readFile(t, "out/b/c/two.mlir"))
}

func TestOutDirInsideTheInputIsNotRead(t *testing.T) {
	llvm, _ := enter(t)
	writeFile(t, "a.ll", llvm)
	for range 2 {
		invoke(t, "", "-out-dir", "out", "-emit-bitcode", ".").succeeds()
	}
	hasFiles(t, "out", "a.bc")
	invoke(t, "", "-out-dir", ".", "a.ll").succeeds()
	promoted(t, readFile(t, "a.ll"))
}

func TestOutDirRefusesToLoseAFile(t *testing.T) {
	llvm, _ := enter(t)
	for _, path := range []string{"a/x.ll", "b/x.ll", "b/x.bc", "c/x.ll", "c/d/x.ll"} {
		writeFile(t, path, llvm)
	}
	invoke(t, "", "-out-dir", "out", "a/x.ll", "b/x.ll").fails("would both be written")
	invoke(t, "", "-out-dir", "out", "-S", "b").fails("would both be written")
	invoke(t, "", "-out-dir", "c/d", "-relative-to", "c", "c/x.ll", "c/d/x.ll").fails("would overwrite the input")
	invoke(t, "", "-out-dir", "out", "-relative-to", "a", "b/x.ll").fails("is not below")
	hasFiles(t, "out")
	invoke(t, "", "-out-dir", "out", "-relative-to", ".", "a/x.ll", "b/x.ll").succeeds()
	hasFiles(t, "out", "a/x.ll", "b/x.ll")
}

func TestInterruptLeavesNoFile(t *testing.T) {
	llvm, _ := enter(t)
	writeFile(t, "a.ll", llvm)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, args := range [][]string{{"a.ll", "-o", "b.ll"}, {"-out-dir", "out", "a.ll"}} {
		if status := run(ctx, console{nil, io.Discard, io.Discard}, args); status != exitInterrupted {
			t.Errorf("%v: exit status %d", args, status)
		}
	}
	hasFiles(t, ".", "a.ll")
}
