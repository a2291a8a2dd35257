package sroa

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/sroa/sroa/llvm/bitcode"
)

// A Format is a way of writing a module in a file.
type Format uint8

// The formats.
const (
	Auto    Format = iota // for input, what [Detect] says; for output, that of the input
	Text                  // LLVM IR as text
	Bitcode               // LLVM IR as bitcode
	MLIR                  // MLIR as text
)

// FormatOfName returns the format that a file's extension stands for, in any letter case, or Auto.
func FormatOfName(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".ll":
		return Text
	case ".bc":
		return Bitcode
	case ".mlir":
		return MLIR
	}
	return Auto
}

const mlirBytecodeMagic = "ML\xefR"

// Detect returns the format of a file. Bitcode is known by its magic number. Text is LLVM IR or
// MLIR as its name says, and otherwise as its first word does.
func Detect(name string, src []byte) Format {
	switch {
	case bitcode.Is(src):
		return Bitcode
	case bytes.HasPrefix(src, []byte(mlirBytecodeMagic)):
		return MLIR
	}
	if named := FormatOfName(name); named == Text || named == MLIR {
		return named
	}
	if startsLikeMLIR(src) {
		return MLIR
	}
	return Text
}

func startsLikeMLIR(src []byte) bool {
	src = bytes.TrimLeft(src, "\ufeff \t\r\n")
	words := strings.Fields(string(src[:min(len(src), 256)]))
	words = append(words, "", "", "")
	switch first := words[0]; {
	case first == "":
		return false
	case first == "module", strings.HasPrefix(first, "module{"):
		return words[1] != "asm"
	case first[0] == '!': // a type alias, as opposed to metadata
		return words[1] == "=" && (hasDialect(strings.TrimPrefix(words[2], "!")) || strings.Contains(words[2], "<") && words[2][0] != '!')
	case first[0] == '#', first[0] == '"', strings.HasPrefix(first, "//"):
		return true
	default:
		return hasDialect(first)
	}
}

// hasDialect reports whether a word begins as func.func does.
func hasDialect(word string) bool {
	rest := strings.TrimLeft(word, "abcdefghijklmnopqrstuvwxyz_")
	return rest != word && strings.HasPrefix(rest, ".")
}
