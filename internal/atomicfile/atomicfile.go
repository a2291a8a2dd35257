// Package atomicfile replaces a file only once all of its new content has been written.
//
// The modules that do this all sync the data to disk first, which takes several times as long as
// transforming a module. A compiler's output can be made again, so this package does not.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Write gives fill a writer for the file at path. If fill or a write fails, the file is as it was.
//
// A symbolic link is followed, and an existing file keeps its permissions. What cannot be
// replaced, such as /dev/null, /dev/stdout or a pipe, is written in place.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return renamed(err, path)
	}
	target, isDescriptor := follow(path)
	if old != nil && (isDescriptor || !old.Mode().IsRegular()) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return renamed(err, path)
		}
		return fillAndClose(file, fill)
	}
	folder, _ := filepath.Split(target)
	temporary := folder + ".sroa-" + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return renamed(err, path)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fillAndClose(file, fill); err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	if fault := (*fs.PathError)(nil); errors.As(err, &fault) && fault.Path == temporary {
		return renamed(fault, path)
	}
	return err
}

func fillAndClose(file *os.File, fill func(io.Writer) error) error {
	err := fill(file)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// follow returns the end of a chain of links, which need not exist, and whether the chain passes
// through the name of an open file descriptor.
func follow(path string) (target string, isDescriptor bool) {
	for !strings.HasPrefix(path, "/dev/fd/") && !strings.HasPrefix(path, "/proc/") {
		next, err := os.Readlink(path)
		if err != nil {
			return path, false
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path) // Join would take ".." back over a link
			next = folder + next
		}
		path = next
	}
	return path, true
}

// renamed reports a failure under the name that the caller knows.
func renamed(err error, path string) error {
	return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
}
