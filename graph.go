package sroa

import (
	"context"
	"fmt"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/aggregate"
	"github.com/sroa/sroa/rvsdg/convert"
)

// Graph reads an LLVM module as [Load] does, and returns one of its functions as an RVSDG, before
// the pass rvsdg-sroa or after it. If function is "" it returns the whole module, before the pass.
func Graph(ctx context.Context, name string, src []byte, function string, after bool, opts Options) (graph *rvsdg.Graph, err error) {
	defer func() { err = inFile(name, err) }()
	defer catch(&err)
	m, err := Load(ctx, name, src, opts)
	if err != nil {
		return nil, err
	}
	if _, err := Run(ctx, m, Options{Passes: "verify", Jobs: opts.Jobs}); err != nil {
		return nil, err
	}
	if function == "" {
		return convert.Module(m)
	}
	g := m.Lookup(function)
	if g == nil || g.Func() == nil {
		return nil, &diag.Error{File: name, Message: "there is no function @" + function}
	}
	pass := aggregate.Pass{MaxArray: opts.MaxArray}
	if graph, err = pass.Graph(g.Func(), after); err != nil {
		return nil, &diag.Error{File: name, Message: fmt.Sprintf("@%s has no graph: %v", function, err)}
	}
	return graph, nil
}
