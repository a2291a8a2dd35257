package scratch

import (
	"math"
	"slices"
	"testing"
)

func TestZeroedForgetsOldContent(t *testing.T) {
	s := Filled([]int(nil), 8, 1)
	if s = Zeroed(Zeroed(s, 2), 8); !slices.Equal(s, make([]int, 8)) {
		t.Errorf("got %v", s)
	}
}

func TestTableIsEmptyAfterItsEpochWraps(t *testing.T) {
	var table Table[uint32, int]
	table.Set(3, 1)
	table.epoch = math.MaxUint32 - 1
	table.Set(1000, 2)
	if table.Has(3) || table.Get(1000) != 2 {
		t.Fatal("the table holds the keys of another epoch")
	}
	table.Clear()
	for _, k := range []uint32{3, 4, 1000} {
		if table.Has(k) {
			t.Errorf("%d is present", k)
		}
	}
}

func TestClonesDoNotOverlap(t *testing.T) {
	var slab Slab[int]
	first, second := slab.Clone([]int{1, 2}), slab.Clone([]int{3})
	if first = append(first, 9); second[0] != 3 || !slices.Equal(first, []int{1, 2, 9}) {
		t.Errorf("got %v and %v", first, second)
	}
}
