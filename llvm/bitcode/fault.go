package bitcode

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sroa/sroa/diag"
)

// A fault ends reading or writing. It travels as a panic to the nearest entry point, which spares
// every field of every record a test for an error.
type fault string

func refuse(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

const corruption = "corrupt bitcode: "

func corrupt(format string, args ...any) { refuse(corruption+format, args...) }

// asFault takes what recover returned, and lets any other panic go on.
func asFault(recovered any) (fault, bool) {
	f, ok := recovered.(fault)
	if !ok && recovered != nil {
		panic(recovered)
	}
	return f, ok
}

// catch, when deferred, turns a fault into an error. If the file is corrupt, where says where.
func (s *source) catch(err *error, where func() string) {
	f, ok := asFault(recover())
	if !ok {
		return
	}
	message := string(f)
	if strings.HasPrefix(message, corruption) {
		message += where()
	}
	if s.producer != "" {
		message += fmt.Sprintf(" (written by %q)", s.producer)
	}
	*err = &diag.Error{File: s.name, Message: message}
}

// position tells, for a message, what c has just read. It is empty if c is not open.
func (s *source) position(c *cursor) string {
	switch c.Pos() {
	case 0:
		return ""
	case c.Sub.End:
		return fmt.Sprintf(", in the block at byte %d", s.offset(c.Sub.Start))
	}
	return fmt.Sprintf(", before byte %d", s.offset(c.Pos()+7))
}

// offset returns the byte of the file that holds a bit of the stream.
func (s *source) offset(bit uint64) uint64 { return s.header + bit/8 }

func (r *bodyReader) where() string {
	return fmt.Sprintf(", in function %q%s", r.f.Name(), r.position(&r.cursor))
}

// where tells which entry has a fault.
func (sp *mdSpace) where(n int) string {
	if e := sp.entries[n]; e.kind() == entryRecord {
		return fmt.Sprintf(", in the metadata at byte %d", sp.offset(e.position()))
	}
	return ""
}

// catch, when deferred, turns a fault into an error.
func (w *writer) catch(err *error) {
	if message, ok := asFault(recover()); ok {
		*err = errors.New("cannot write bitcode: " + string(message))
	}
}
