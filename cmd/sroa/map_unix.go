//go:build unix

package main

import (
	"os"
	"syscall"
)

// smallestMapped is the size from which mapping a file is faster than copying it to fresh pages.
const smallestMapped = 64 << 10

// mapFile returns the content of a file, which must not be changed.
func mapFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < smallestMapped {
		return os.ReadFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err = file.Stat(); err != nil {
		return nil, err
	}
	src, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil { // not every file system can
		return os.ReadFile(path)
	}
	return src, nil
}
