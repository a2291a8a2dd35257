//go:build !unix

package main

import "os"

// mapFile reads the file: Windows cannot replace one that is mapped, and -o may name the input.
func mapFile(path string) ([]byte, error) { return os.ReadFile(path) }
