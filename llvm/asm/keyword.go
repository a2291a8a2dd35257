package asm

import "github.com/sroa/sroa/llvm/ir"

// opcode returns the instruction that has a keyword, or OpNone.
func opcode(word string) ir.Op {
	if len(word) < 2 {
		return ir.OpNone
	}
	for slot := opcodeSlot(word); opcodes[slot] != ir.OpNone; slot++ {
		if op := opcodes[slot]; op.String() == word {
			return op
		}
	}
	return ir.OpNone
}

func opcodeSlot(word string) uint8 {
	return word[0]*31 + word[1]*11 + word[len(word)-1]*5 + uint8(len(word))
}

var opcodes = func() (table [256]ir.Op) {
	for op := ir.OpNone + 1; op < ir.NumOps; op++ {
		slot := opcodeSlot(op.String())
		for table[slot] != ir.OpNone {
			slot++
		}
		table[slot] = op
	}
	return table
}()

var keywords, opPieces = func() (text pool, pieces [ir.NumOps]piece) {
	text = make(pool, 0, 1024)
	for op := range ir.NumOps {
		start := len(text)
		text = append(text, op.String()...)
		pieces[op] = text.seal(start)
	}
	return text, pieces
}()

// flagWords has the keywords that follow an opcode, in the order in which LLVM prints them.
var flagWords = [...]struct {
	word string
	flag ir.Flags
}{
	{"inbounds", ir.InBounds}, {"nusw", ir.NUSW}, {"nuw", ir.NUW}, {"nsw", ir.NSW}, {"exact", ir.Exact},
	{"disjoint", ir.Disjoint}, {"nneg", ir.NNeg}, {"samesign", ir.SameSign},
	{"weak", ir.Weak}, {"volatile", ir.Volatile}, {"inalloca", ir.InAlloca}, {"swifterror", ir.SwiftError},
	{"fast", ir.Fast}, {"reassoc", ir.Reassoc}, {"nnan", ir.NoNaNs}, {"ninf", ir.NoInfs}, {"nsz", ir.NoSignedZeros},
	{"arcp", ir.AllowReciprocal}, {"contract", ir.Contract}, {"afn", ir.ApproxFunc},
	{"sideeffect", ir.SideEffect}, {"alignstack", ir.AlignStack}, {"inteldialect", ir.IntelDialect}, {"unwind", ir.CanUnwind},
}

const asmFlags = ir.SideEffect | ir.AlignStack | ir.IntelDialect | ir.CanUnwind

// flagsOf returns the flags that may follow an opcode.
func flagsOf(op ir.Op) ir.Flags {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpTrunc:
		return ir.NUW | ir.NSW
	case ir.OpUDiv, ir.OpSDiv, ir.OpLShr, ir.OpAShr:
		return ir.Exact
	case ir.OpOr:
		return ir.Disjoint
	case ir.OpZExt, ir.OpUIToFP:
		return ir.NNeg
	case ir.OpICmp:
		return ir.SameSign
	case ir.OpGEP:
		return ir.InBounds | ir.NUSW | ir.NUW
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW:
		return ir.Volatile
	case ir.OpCmpXchg:
		return ir.Weak | ir.Volatile
	case ir.OpAlloca:
		return ir.InAlloca | ir.SwiftError
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFCmp, ir.OpFPTrunc, ir.OpFPExt, ir.OpPhi, ir.OpSelect, ir.OpCall:
		return ir.Fast
	}
	return 0
}

func (p *parser) flags(op ir.Op) ir.Flags { return p.flagsAmong(flagsOf(op)) }

func (p *parser) flagsAmong(allowed ir.Flags) (flags ir.Flags) {
	// Most often a type comes next.
	for allowed != 0 && isLetter(p.c) && p.c != 'p' && !isDigit(p.byteAt(p.pos+1)) {
		word, before := p.peek(), p.pos
		for n := range flagWords {
			if f := &flagWords[n]; f.flag&allowed != 0 && f.word == word {
				flags |= f.flag
				p.skip(word)
				break
			}
		}
		if p.pos == before {
			break
		}
	}
	return flags
}

// appendFlags appends each keyword with a space before it.
func appendFlags(b []byte, flags ir.Flags) []byte {
	for n := 0; flags != 0 && n < len(flagWords); n++ {
		if f := &flagWords[n]; flags&f.flag == f.flag {
			b, flags = append(append(b, ' '), f.word...), flags&^f.flag
		}
	}
	return b
}

// keyword reads the name of one of the values from first to last.
func keyword[T interface {
	~uint8
	String() string
}](p *parser, first, last T, what string) T {
	word := p.peek()
	for v := first; v <= last; v++ {
		if v.String() == word {
			p.skip(word)
			return v
		}
	}
	p.expected(what)
	return 0
}

func (p *parser) predicate(op ir.Op) ir.Predicate {
	if op == ir.OpICmp {
		return keyword(p, ir.IntEQ, ir.IntSLE, "a predicate of icmp")
	}
	return keyword(p, ir.FloatFalse, ir.FloatTrue, "a predicate of fcmp")
}
