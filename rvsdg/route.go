package rvsdg

import "slices"

// routes remembers the arguments that Route has made, so that a value enters a region once and a
// deep region is reached from the nearest one that has the value.
type routes struct {
	arguments map[route]int32
	epoch     uint32 // what output.routed is for those arguments
	path      []int32
}

type route struct{ origin, region int32 }

func (r *routes) forget() {
	r.epoch++
	if len(r.arguments) > 1024 {
		r.arguments = nil // clearing costs as much as a map has ever held
	}
	clear(r.arguments)
}

// changed notes that an edge into an argument is about to change.
func (r *routes) changed(arg *output) {
	if arg.routed == r.epoch {
		r.forget()
	}
}

// Route makes the value of o available in r, and returns its origin there. The region of o must be
// r or lie around it. Each node in between gets an entry, loop or context variable, unless an
// earlier call gave it one.
func (r Region) Route(o Output) Output {
	if o.id <= 0 || o.rec().region == r.id {
		return o
	}
	return r.route(o)
}

func (r Region) route(o Output) Output {
	g, known := r.g, &r.g.routes
	if known.arguments == nil {
		known.arguments = map[route]int32{}
	}
	at := o
	known.path = known.path[:0]
	for id := r.id; id != o.rec().region; id = g.nodes[g.regions[id].node].region {
		if arg := known.arguments[route{o.id, id}]; arg != 0 {
			at.id = arg
			break
		}
		if id == 0 {
			panic("rvsdg: route to a region outside that of the origin")
		}
		known.path = append(known.path, id)
	}
	for _, id := range slices.Backward(known.path) {
		inner := Region{g, id}
		if at = inner.addEntry(o.Type(), at); inner.Node().Kind() == Theta {
			inner.Node().closeVariable(at)
		}
		at.rec().routed = known.epoch
		known.arguments[route{o.id, id}] = at.id
	}
	return at
}

// RouteOut makes the value of o available after the gamma or theta around it, and returns the new
// output. That is undefined if another region of the gamma ran.
func (o Output) RouteOut() Output {
	r := o.Region()
	n := r.Node()
	if n.Kind() == Theta {
		v := n.AddLoopVar(o.Type(), Output{})
		v.Result.SetOrigin(o)
		return v.Output
	}
	exit := n.AddExit(o.Type())
	r.Define(exit, o)
	return exit
}
