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
				if live[a] && slices.Contains(dom.Below(a), b) != (a != b && dom.Dominates(a, b)) {
					t.Fatalf("round %d: Below(%d) is wrong about %d", round, a, b)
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

func TestWantedNodesGetTheSameDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var g Graph
	var dom DomTree
	var full, narrow Reach
	scoped := 0
	for round := range 3000 {
		randomGraph(&g, rng)
		dom.Build(&g)
		full.Init(&g, &dom)
		narrow.Init(&g, &dom)
		var nodes [8]int32
		for i := range nodes {
			nodes[i] = rng.Int32N(int32(g.Len()))
		}
		assigned, wanted := nodes[:6], nodes[6:]
		full.Place(assigned)
		narrow.Place(assigned, wanted...)
		if top, end := narrow.scope(assigned, wanted); top > 0 || int(end) < len(dom.Preorder()) {
			scoped++
		}
		seen := map[Def]bool{}
		var check func(got, want Def)
		check = func(got, want Def) {
			if got != want {
				t.Fatalf("round %d: got %v, want %v", round, got, want)
			}
			if got.Phi && !seen[got] {
				seen[got] = true
				for _, p := range g.Preds(got.Node) {
					check(narrow.Exit(p), full.Exit(p))
				}
			}
		}
		for _, n := range wanted {
			check(narrow.Entry(n), full.Entry(n))
		}
	}
	if scoped < 100 {
		t.Errorf("only %d variables had a scope", scoped)
	}
}

// Rung n assigns a variable on one side of a branch, reads it, and may leave for cleanup n, which
// falls through all the earlier ones. The cleanups are in its iterated frontier, and need no phis.
func TestVariablesDoNotClimbALadderOfCleanups(t *testing.T) {
	const rungs = 300
	var g Graph
	add := func(succs ...int32) {
		g.AddNode()
		for _, to := range succs {
			g.AddEdge(to)
		}
	}
	add(1)
	for n := range int32(rungs) {
		branch := 1 + 4*n
		add(branch+1, branch+2)
		add(branch + 2)
		add(branch+3, branch+4)
		if n == 0 {
			add()
		} else {
			add(branch - 1)
		}
	}
	add()
	g.Seal()
	var dom DomTree
	var reach Reach
	dom.Build(&g)
	reach.Init(&g, &dom)
	for n := range int32(rungs) {
		join := 3 + 4*n
		reach.Place([]int32{0, join - 1}, join)
		if got := reach.Entry(join); got != (Def{join, true}) || len(reach.marked) > 3 {
			t.Fatalf("rung %d: got %v, with %d nodes marked", n, got, len(reach.marked))
		}
	}
}
