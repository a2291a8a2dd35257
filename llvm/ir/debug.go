package ir

// The operands of a debug record for a variable.
const (
	dbgVariable = iota
	dbgExpression
	dbgAssignID
	dbgAddress
	dbgAddressExpression
	dbgAssignLocations

	dbgLocations = dbgAssignID
)

// DebugVariable returns the DILocalVariable of a debug record, or the DILabel of a #dbg_label.
func (i Instr) DebugVariable() Metadata { return i.Operand(dbgVariable).Metadata() }

// DebugExpression returns the DIExpression of a debug record for a variable.
func (i Instr) DebugExpression() Metadata { return i.Operand(dbgExpression).Metadata() }

// SetDebugExpression replaces the DIExpression of a debug record for a variable.
func (i Instr) SetDebugExpression(expr Metadata) { i.SetOperand(dbgExpression, expr.Value) }

// FirstDebugLocation returns the index of the first operand of a debug record that is a location.
// The rest are locations too.
func (i Instr) FirstDebugLocation() int {
	if i.Op() == OpDbgAssign {
		return dbgAssignLocations
	}
	return dbgLocations
}

// DebugAssignment returns the DIAssignID, the address and the address expression of a #dbg_assign.
func (i Instr) DebugAssignment() (id Metadata, address Value, expr Metadata) {
	return i.Operand(dbgAssignID).Metadata(), i.Operand(dbgAddress), i.Operand(dbgAddressExpression).Metadata()
}

// SetDebugAssignment replaces what DebugAssignment returns.
func (i Instr) SetDebugAssignment(id Metadata, address Value, expr Metadata) {
	i.SetOperand(dbgAssignID, id.Value)
	i.SetOperand(dbgAddress, address)
	i.SetOperand(dbgAddressExpression, expr.Value)
}
