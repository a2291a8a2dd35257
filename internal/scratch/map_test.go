package scratch

import (
	"math/rand/v2"
	"testing"
)

func TestMapAgreesWithBuiltin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := Map[uint32, int]{epoch: ^uint32(0) - 5} // so that it wraps
	for round := range 12 {
		want := map[uint32]int{}
		for range 10 << round {
			k := random.Uint32N(8<<round) << (round % 3 * 8)
			if v, has := want[k]; m.Has(k) != has || m.Get(k) != v {
				t.Fatalf("round %d: key %d is %d, %v; want %d, %v", round, k, m.Get(k), m.Has(k), v, has)
			}
			*m.At(k)++
			want[k]++
		}
		m.Clear()
	}
}
