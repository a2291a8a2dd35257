package schema

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryNameIsFound(t *testing.T) {
	for i, a := range Attrs {
		if LookupAttr(a.Name) != &Attrs[i] {
			t.Errorf("attribute %s is out of order", a.Name)
		}
	}
	enums := []*Enum{&Operations, &CallingConvs, &AllocKinds, &CaptureParts, &MemoryLocations, &FPClasses}
	for _, n := range Nodes {
		for i, f := range n.Fields {
			if LookupNode(n.Name).Index(f.Name) != i {
				t.Errorf("%s has two fields called %s", n.Name, f.Name)
			}
			if f.Enum != nil {
				enums = append(enums, f.Enum)
			}
		}
	}
	for _, e := range enums {
		for _, m := range e.Members {
			if v, _ := e.Value(m.Name); v != m.Value || e.Name(v) != m.Name {
				t.Errorf("%s %s is out of order or repeated", e.What, m.Name)
			}
		}
	}
}

func TestSplitPutsFieldsBeforeBits(t *testing.T) {
	var got []string
	for m := range diFlags.Split(3 | 1<<2 | 1<<5 | 1<<6 | 2<<16 | 1<<31) {
		got = append(got, strings.TrimPrefix(m.Name, "DIFlag"))
	}
	if want := []string{"Public", "MultipleInheritance", "IndirectVirtualBase", "Artificial", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
