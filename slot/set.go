package slot

import "slices"

// A set keeps its members in the order they were added. Nearly all sets here have a few members and
// are reset once for each slot, so the map is made only for a large one and never cleared: clearing
// costs as much as the map has ever held.
type set[E comparable] struct {
	members []E
	index   map[E]int
}

const smallSet = 16

func (s *set[E]) reset() { s.members, s.index = s.members[:0], nil }

// find returns the position of e in members, or -1.
func (s *set[E]) find(e E) int {
	if s.index == nil {
		return slices.Index(s.members, e)
	}
	if i, ok := s.index[e]; ok {
		return i
	}
	return -1
}

// add reports whether e is new.
func (s *set[E]) add(e E) bool {
	if s.find(e) >= 0 {
		return false
	}
	s.members = append(s.members, e)
	switch n := len(s.members); {
	case s.index != nil:
		s.index[e] = n - 1
	case n > smallSet:
		s.index = make(map[E]int, 2*n)
		s.reindex()
	}
	return true
}

func (s *set[E]) sort(compare func(a, b E) int) {
	if slices.SortFunc(s.members, compare); s.index != nil {
		s.reindex()
	}
}

func (s *set[E]) reindex() {
	for i, member := range s.members {
		s.index[member] = i
	}
}
