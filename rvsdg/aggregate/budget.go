package aggregate

// Splitting can multiply a graph. A marker, a record, a fill or a copy may become one for each element, and
// the address of each element needs a port in every region on the way to its users. Looking at users can be
// quadratic too, where many allocas reach the same ports or lie many layers deep.

import "github.com/sroa/sroa/rvsdg"

const (
	// A graph may grow to so many edges for each that it starts with, and to so many in any case.
	edgeFactor, leastEdges = 8, 1 << 20
	// Likewise the steps, of which each is a look at one user or element.
	stepFactor, leastSteps = 16, 1 << 21

	edgesPerPiece = 8 // of a copy with its states, and the address of its other end
	edgesPerPort  = 2 // of a loop variable
)

// A budget keeps the work on one function in proportion to its graph.
type budget struct {
	maxEdges, maxSteps int
	pieces, ports      int // at most, for the users of one slot that have been admitted
}

func newBudget(g *rvsdg.Graph) budget {
	return budget{
		maxEdges: max(edgeFactor*g.NumInputs(), leastEdges),
		maxSteps: max(stepFactor*g.NumInputs(), leastSteps),
	}
}

func (b *budget) startAttempt() { b.pieces, b.ports = 0, 0 }

// exhausted reports whether the function has taken too long, so that no further slot is to be tried.
func (s *splitter) exhausted() bool { return s.steps > s.budget.maxSteps }

// afford reports whether the graph has room to rewire one more user of the slot just traced.
func (s *splitter) afford(in rvsdg.Input, role role, elements int) bool {
	b, addresses := &s.budget, 1
	if role >= transferring {
		addresses = elements
		b.pieces += elements
		s.steps += min(elements, maxCopy)
	}
	b.ports += addresses * (in.Region().Depth() - s.reached[0].Region().Depth())
	// Users share their ports, so no element needs more of them than the whole has.
	ports := min(b.ports, elements*len(s.reached))
	return s.g.NumInputs()+edgesPerPiece*b.pieces+edgesPerPort*ports <= b.maxEdges
}
