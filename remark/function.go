package remark

// A Function is the whole account of one function. Lines in it count from 1, with 0 for none.
type Function struct {
	Name          string   // the symbol, as in the IR
	Before, After []string // its lines of IR
	Allocas       []Alloca // those of Before
}

// An Alloca is a stack slot of the input, with what became of it.
type Alloca struct {
	Name     string
	Variable string
	Position Position
	Size     int64 // in bytes, or -1 if it is not known at compile time
	Line     int   // in Before

	Slices     []Slice
	Partitions []Partition
	Kept       []Piece // empty if none of it stays in memory
}

// A Slice is a range of an alloca's bytes that one use touches.
type Slice struct {
	Begin, End uint64
	Op         string // "load", "store", "memcpy", "call", ...
	Line       int    // in Before
	Splittable bool
	Blocking   bool // it is the reason that these bytes stay in memory
}

// A Partition is a range of an alloca's bytes that share a fate.
type Partition struct {
	Begin, End uint64
	Type       string
	Cause      Cause // None if it became SSA values or was merged into another slot
}

// A Piece is a remaining slot that holds all or part of an alloca of the input.
type Piece struct {
	Slot
	Line, BlameLine int // in After
}
