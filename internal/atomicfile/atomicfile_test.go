package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func put(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, writeErr := io.WriteString(w, text)
		return errors.Join(writeErr, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links, permissions or /dev")
	}
}

func TestFailureLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	must(t, Write(path, put("old", nil)))
	broken := errors.New("broken")
	if err := Write(path, put("new", broken)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestErrorNamesTheOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	if err := Write(path, put("", nil)); !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), path+":") {
		t.Errorf("got %v", err)
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	needUnix(t)
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	must(t, os.Symlink("target", link))
	must(t, Write(link, put("through a dangling link", nil)))
	must(t, os.Chmod(target, 0o640))
	must(t, Write(link, put("new", nil)))
	holds(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o640 {
		t.Errorf("the target is %v, %v", info, err)
	}
}

func TestDevicesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	needUnix(t)
	must(t, Write(os.DevNull, put("gone", nil)))
	holds(t, os.DevNull, "")

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	must(t, put("first ", nil)(log))
	must(t, Write("/dev/fd/"+strconv.Itoa(int(log.Fd())), put("second", nil)))
	must(t, log.Close())
	holds(t, log.Name(), "first second")
}
