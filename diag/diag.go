// Package diag describes faults in input files.
package diag

import (
	"bytes"
	"fmt"
)

// An Error is a fault in an input file. Every reader reports bad input as an *Error.
type Error struct {
	File         string
	Line, Column int // from 1, the column in bytes; 0 in binary files
	Message      string
}

// At returns an error at a byte offset in the text src.
func At(file string, src []byte, offset int, message string) *Error {
	before := bytes.TrimPrefix(src[:min(max(offset, 0), len(src))], []byte("\ufeff"))
	return &Error{
		File:    file,
		Line:    1 + bytes.Count(before, []byte("\n")),
		Column:  len(before) - bytes.LastIndexByte(before, '\n'),
		Message: message,
	}
}

// Error returns "file:line:column: message".
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}
