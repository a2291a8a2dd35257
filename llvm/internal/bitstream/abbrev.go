// Package bitstream reads and writes the container of LLVM bitcode: nested blocks of records, each
// a code and a list of numbers. It knows nothing of what the records mean.
//
// The format is described at https://llvm.org/docs/BitCodeFormat.html.
package bitstream

// An Abbrev gives the encoding of each number of a record, starting with its code.
type Abbrev []Op

// An Op is the encoding of one number. An Array is followed by the Op of its elements, which ends
// the Abbrev; so does a Blob.
type Op struct {
	Kind  Kind
	Value uint64 // the number of a Literal, or the width of a Fixed or VBR
}

// A Kind is a way to encode a number.
type Kind uint8

// The encodings, numbered as in the stream.
const (
	Literal Kind = iota
	Fixed
	VBR
	Array
	Char6
	Blob
)

// Every entry of a block starts with one of these, or with the number of an abbreviation.
const (
	endBlock = iota
	enterBlock
	defineAbbrev
	unabbreviated
	firstAbbrev
)

const (
	topWidth = 2 // of the entry numbers outside any block
	char6    = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

	// InfoBlock is the ID of the block that defines abbreviations for other blocks.
	InfoBlock = 0
	// SetBlockID is the record of an InfoBlock that says whom the next abbreviations are for.
	SetBlockID = 1
)
