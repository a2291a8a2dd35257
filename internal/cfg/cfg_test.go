package cfg

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomGraph(g *Graph, rng *rand.Rand) {
	n := 1 + rng.Int32N(70)
	g.Reset()
	for from := range n {
		g.AddNode()
		if from+1 < n && rng.IntN(12) > 0 {
			g.AddEdge(from + 1)
		}
		for n > 1 && rng.IntN(5) < 2 {
			g.AddEdge(1 + rng.Int32N(n-1))
		}
	}
	g.Seal()
}

// reached is the slow twin: the nodes found from start without entering avoid.
func reached(g *Graph, start []int32, avoid int32) []bool {
	seen := make([]bool, g.Len())
	for work := slices.Clone(start); len(work) > 0; work = work[1:] {
		if n := work[0]; n != avoid && !seen[n] {
			seen[n] = true
			work = append(work, g.Succs(n)...)
		}
	}
	return seen
}

func TestDominatorsAndComponents(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var g Graph
	var dom DomTree
	var comps Components
	for round := range 300 {
		randomGraph(&g, rng)
		dom.Build(&g)
		comps.Build(&g)
		live := reached(&g, []int32{0}, None)
		var from [][]bool
		for a := range int32(g.Len()) {
			from = append(from, reached(&g, g.Succs(a), None))
		}
		for a := range int32(g.Len()) {
			without := reached(&g, []int32{0}, a)
			if comps.OnCycle(a) != from[a][a] {
				t.Fatalf("round %d: OnCycle(%d) is wrong", round, a)
			}
			for b := range int32(g.Len()) {
				if dom.Dominates(a, b) != (live[a] && live[b] && !without[b]) {
					t.Fatalf("round %d: Dominates(%d, %d) is wrong", round, a, b)
				}
				if (comps.Of(a) == comps.Of(b)) != (a == b || from[a][b] && from[b][a]) || from[a][b] && comps.Of(a) < comps.Of(b) {
					t.Fatalf("round %d: components of %d and %d are wrong", round, a, b)
				}
			}
		}
	}
}

// Every edge must deliver the definition that its target expects, and a phi must merge something.
func TestReachIsConsistentAndMinimal(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var g Graph
	var dom DomTree
	var reach Reach
	for round := range 1000 {
		randomGraph(&g, rng)
		dom.Build(&g)
		reach.Init(&g, &dom)
		for range 4 {
			var assigned []int32
			for range rng.IntN(6) {
				assigned = append(assigned, rng.Int32N(int32(g.Len())))
			}
			reach.Place(assigned)
			for _, n := range dom.Preorder() {
				entry, merges := reach.Entry(n), map[Def]bool{}
				exit := entry
				if slices.Contains(assigned, n) {
					exit = Def{Node: n}
				}
				for _, p := range g.Preds(n) {
					if dom.Reachable(p) {
						merges[reach.Exit(p)] = true
					}
				}
				isPhi := entry == Def{n, true}
				if reach.Exit(n) != exit || isPhi && len(merges) < 2 || !isPhi && n != 0 && (len(merges) != 1 || !merges[entry]) {
					t.Fatalf("round %d, node %d: entry %v, exit %v, incoming %v", round, n, entry, reach.Exit(n), merges)
				}
			}
		}
	}
}
