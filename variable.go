package sroa

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

const (
	dwOpDeref    = 0x06
	dwOpFragment = 0x1000
)

// A variable is what the debug info says lives in an alloca.
type variable struct {
	name     string
	position remark.Position
	partial  bool
	offset   int64       // of the part, in bytes
	frame    ir.Metadata // the call that its function was inlined at, if any
}

// variableIn finds the variable from the debug records that use an alloca.
func variableIn(alloca ir.Instr) variable {
	var best ir.Instr
	bestRank := 0
	consider := func(address ir.Value) {
		for use := range address.Uses() {
			user := use.User()
			if rank := rankRecord(user, address); rank > bestRank || rank == bestRank && rank > 0 && user.ID() < best.ID() {
				best, bestRank = user, rank
			}
		}
	}
	consider(alloca.Value)
	for use := range alloca.Uses() {
		if user := use.User(); user.Op() == ir.OpAddrSpaceCast || user.Op() == ir.OpBitCast {
			consider(user.Value)
		}
	}
	if best.IsNil() {
		return variable{}
	}
	node := best.DebugVariable().Node()
	v := variable{
		name:     node.Field("name").Text,
		position: remark.Position{File: node.Ref("file").Node().Field("filename").Text, Line: int(node.Field("line").Int)},
		frame:    best.Loc().Location().InlinedAt,
	}
	if ops := best.DebugExpression().Node().Ops; len(ops) >= 3 && ops[len(ops)-3] == dwOpFragment {
		v.partial, v.offset = true, int64(ops[len(ops)-2]/8)
	}
	return v
}

// rankRecord says how well an instruction names what lives at an address: 0 for not at all. A record
// whose value is the address describes a pointer to the slot, and a callee that was inlined may
// have its own name for the slot, which is worth less than the owner's.
func rankRecord(i ir.Instr, address ir.Value) int {
	rank := 0
	switch i.Op() {
	case ir.OpDbgDeclare:
		rank = 3
	case ir.OpDbgAssign:
		if _, to, _ := i.DebugAssignment(); to == address {
			rank = 3
		}
	case ir.OpDbgValue:
		if ops := i.DebugExpression().Node().Ops; len(ops) > 0 && ops[0] == dwOpDeref {
			rank = 1
		}
	}
	if rank > 0 && i.Loc().Location().InlinedAt.IsNil() {
		rank++
	}
	return rank
}

// positionIn returns the source position of i. Within inlined code it is that of the call in the
// given frame, so that it lies in the same function as the variable's declaration.
func positionIn(i ir.Instr, frame ir.Metadata) remark.Position {
	const maxInlining = 10000 // a chain that is invalid may be a cycle
	loc := i.Loc().Location()
	for range maxInlining {
		if loc.InlinedAt.IsNil() || loc.InlinedAt == frame {
			break
		}
		loc = loc.InlinedAt.Loc().Location()
	}
	if loc.Line == 0 {
		return remark.Position{}
	}
	return remark.Position{File: loc.File(), Line: int(loc.Line), Column: int(loc.Column)}
}

// allocatedSize returns the size of an alloca in bytes, or -1 if it is not known at compile time.
func allocatedSize(alloca ir.Instr) int64 {
	if size, known := analysis.AllocaSize(alloca); known {
		return int64(size)
	}
	return -1
}
