package ir

import (
	"bytes"
	"encoding/binary"
	"strconv"
)

func (b *body) addName(name []byte) uint32 {
	if len(name) == 0 {
		return 0
	}
	at := len(b.names)
	b.names = append(binary.AppendUvarint(b.names, uint64(len(name))), name...)
	return uint32(at)
}

func (b *body) nameAt(at uint32) []byte {
	n, skip := uint64(b.names[at]), 1
	if n >= 0x80 {
		n, skip = binary.Uvarint(b.names[at:])
	}
	return b.names[int(at)+skip:][:n:n]
}

// HasName reports whether a local value has a name. Writers number the others.
func (v Value) HasName() bool { return v.IsLocal() && v.node().name != 0 }

// Name returns the name of a local value or a global, without its sigil, or "".
func (v Value) Name() string {
	if g := v.Global(); g != nil {
		return g.Name()
	}
	return string(v.NameBytes())
}

// NameBytes returns the name of a local value without copying it. The caller must not change it.
func (v Value) NameBytes() []byte {
	if !v.HasName() {
		return nil
	}
	return v.b.nameAt(v.node().name)
}

// SetName names a local value, with a suffix if the name is in use. "" removes the name.
func (v Value) SetName(name string) {
	b := v.b
	if name == v.Name() {
		return
	}
	if b.taken == nil {
		b.taken = map[string]bool{}
		for _, n := range b.nodes {
			b.taken[string(b.nameAt(n.name))] = true
		}
	}
	if name != "" && b.taken[name] {
		v.setSuffixed([]byte(name))
		return
	}
	v.SetUniqueName([]byte(name))
}

// SetUniqueName names a local value without checking that no other has the name, for readers
// that know it.
func (v Value) SetUniqueName(name []byte) {
	b := v.b
	v.node().name = b.addName(name)
	if b.taken != nil {
		b.taken[string(name)] = true
	}
	if b.nextSuffix != 0 {
		b.noteSuffix(name)
	}
}

// DeriveName names v after another local value, if that has a name, with a numeric suffix.
func (v Value) DeriveName(from Value) {
	if from.HasName() {
		stem, _ := splitSuffix(from.NameBytes())
		v.setSuffixed(stem)
	}
}

// setSuffixed appends a number above all in use, which is unique without a table of names.
func (v Value) setSuffixed(stem []byte) {
	b := v.b
	if b.nextSuffix == 0 {
		b.nextSuffix = 1
		for i := range b.nodes {
			if at := b.nodes[i].name; at != 0 {
				b.noteSuffix(b.nameAt(at))
			}
		}
	}
	name := append(append(make([]byte, 0, 64), stem...), '.')
	v.SetUniqueName(strconv.AppendUint(name, b.nextSuffix, 10))
}

func (b *body) noteSuffix(name []byte) {
	_, n := splitSuffix(name)
	b.nextSuffix = max(b.nextSuffix, n+1)
}

// splitSuffix takes ".N" off the end of a name.
func splitSuffix(name []byte) (stem []byte, n uint64) {
	end := len(name)
	for end > 0 && name[end-1]-'0' < 10 {
		end--
	}
	stem, dotted := bytes.CutSuffix(name[:end], []byte{'.'})
	if !dotted {
		return name, 0
	}
	n, err := strconv.ParseUint(string(name[end:]), 10, 63)
	if err != nil {
		return name, 0
	}
	return stem, n
}
