package convert

import "github.com/sroa/sroa/llvm/ir"

// An Obstacle is the reason that a function has no graph.
type Obstacle uint8

// The obstacles.
const (
	NoBody Obstacle = iota + 1
	Exceptions
	IndirectBranch
	CallBranch
	ReturnsTwice
	TooLarge
	Malformed
)

func (o Obstacle) Error() string {
	return [...]string{
		NoBody:         "it has no body",
		Exceptions:     "it has exception handling",
		IndirectBranch: "it has an indirectbr or a block whose address is taken",
		CallBranch:     "it has a callbr",
		ReturnsTwice:   "it calls a function that returns twice",
		TooLarge:       "its loops nest so deeply that its graph would be out of proportion",
		Malformed:      "it is not valid IR",
	}[o]
}

// survey returns the number of instructions and operands in f, or the first obstacle.
func survey(f *ir.Func) (size int, obstacle Obstacle) {
	switch {
	case f.Entry().IsNil():
		return 0, NoBody
	case f.AddressTaken:
		return 0, IndirectBranch
	}
	for block := range f.Blocks() {
		if !block.Last().Op().IsTerminator() {
			return 0, Malformed
		}
		for i := range block.Instrs() {
			if obstacle := obstacleIn(i); obstacle != 0 {
				return 0, obstacle
			}
			size += 1 + i.NumOperands()
		}
	}
	return size, 0
}

// obstacleIn returns what an instruction does to control flow that no region can, or 0.
func obstacleIn(i ir.Instr) Obstacle {
	switch i.Op() {
	case ir.OpInvoke, ir.OpResume, ir.OpCatchRet, ir.OpCleanupRet, ir.OpCatchSwitch, ir.OpLandingPad, ir.OpCatchPad, ir.OpCleanupPad:
		return Exceptions
	case ir.OpIndirectBr:
		return IndirectBranch
	case ir.OpCallBr:
		return CallBranch
	case ir.OpCall:
		callee := i.Callee().Global()
		if i.Attrs().Has("returns_twice") || callee != nil && (callee.Attrs.Has("returns_twice") || callee.Name() == "llvm.eh.sjlj.setjmp") {
			return ReturnsTwice
		}
	}
	return 0
}
