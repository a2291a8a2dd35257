package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sroa/sroa"
)

// An input is a file to read.
type input struct {
	path     string
	relative string // to the folder in which it was found, or its base name if it was named itself
}

// findInputs expands each folder into the modules below it, in lexical order, and does not enter
// the folder skip. A path that cannot be read is returned as a file, to fail in its turn.
func findInputs(paths []string, skip string) ([]input, error) {
	skipped, _ := os.Stat(skip)
	var found []input
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			found = append(found, input{root, filepath.Base(root)})
			continue
		}
		before := len(found)
		// The separator makes the walk follow a root that is a link.
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, fault error) error {
			relative, err := filepath.Rel(root, path)
			switch {
			case err != nil:
				return err
			case fault != nil, !entry.IsDir() && sroa.FormatOfName(path) != sroa.Auto:
				found = append(found, input{path, relative})
			case entry.IsDir() && relative != "." && skipped != nil:
				if info, err := entry.Info(); err == nil && os.SameFile(info, skipped) {
					return fs.SkipDir
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fmt.Errorf("%s has no .ll, .bc or .mlir file", root)
		}
	}
	return found, nil
}

// outputPaths returns where each input goes under dir. It refuses a plan in which an output would
// overwrite another, or an input other than its own.
func outputPaths(inputs []input, dir, root string, format sroa.Format) ([]string, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(here, path)
	}
	folders := map[string]string{}
	identity := func(path string) string {
		folder, name := filepath.Split(absolute(path))
		if folders[folder] == "" {
			resolved, _ := filepath.EvalSymlinks(folder) // it need not exist yet
			folders[folder] = cmp.Or(resolved, folder)
		}
		path = filepath.Join(folders[folder], name)
		if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
			return strings.ToLower(path)
		}
		return path
	}
	isInput := map[string]bool{}
	for _, in := range inputs {
		isInput[identity(in.path)] = true
	}
	outputs := make([]string, len(inputs))
	writer := map[string]string{}
	for n, in := range inputs {
		relative := in.relative
		if root != "" {
			if relative, err = filepath.Rel(absolute(root), absolute(in.path)); err != nil || !filepath.IsLocal(relative) {
				return nil, fmt.Errorf("%s is not below %s", in.path, root)
			}
		}
		outputs[n] = filepath.Join(dir, withFormat(relative, format))
		id := identity(outputs[n])
		if other, taken := writer[id]; taken {
			return nil, fmt.Errorf("%s and %s would both be written to %s", other, in.path, outputs[n])
		}
		if isInput[id] && id != identity(in.path) {
			return nil, fmt.Errorf("the output of %s would overwrite the input %s", in.path, outputs[n])
		}
		writer[id] = in.path
	}
	return outputs, nil
}

// withFormat changes the extension of a file that is converted between text and bitcode.
func withFormat(name string, to sroa.Format) string {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	switch from := sroa.FormatOfName(name); {
	case from == sroa.Bitcode && to == sroa.Text:
		return stem + ".ll"
	case from == sroa.Text && to == sroa.Bitcode:
		return stem + ".bc"
	}
	return name
}
