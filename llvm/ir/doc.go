// Package ir is LLVM IR in memory: types, constants, instructions, metadata, a builder and a
// verifier. Packages asm and bitcode read and write it.
//
// # Handles
//
// A [Value] is a small comparable handle for anything that can be an operand. [Instr], [Block] and
// [Metadata] are Values of a known kind. The zero handle means none. Types, constants and
// attribute sets are interned in their [Module], so == compares them.
//
// Arguments, blocks and instructions belong to a [Func] and have use lists. Their [ID] is small
// and dense, for facts kept in slices.
//
// # Building
//
// [NewModule] and [Module.SetTarget] start a module, whose methods make types, constants and
// globals. [Func.NewBlock] gives a function a body, and a [Builder] adds instructions to it. [Verify]
// says what is wrong with the result. Passes and writers assume that nothing is.
//
// # Walking and changing
//
// [Module.Funcs], [Func.Blocks], [Block.Instrs] and [Value.Uses] are iterators, and a loop may erase
// what it is at. There is one type for all instructions: [Instr.Op] says which it is, and [Op] lists
// its operands. Debug records are instructions too. [Instr.SetOperand], [Instr.ReplaceWith] and
// [Instr.Erase] keep the use lists right. [Flow] has the dominator tree.
//
// # Deferred parts
//
// A module that was opened and not parsed has its bodies, initialisers and metadata still in the
// input. [Global.Init] and [Metadata.Node] read theirs on demand, and a [Loader] reads a body.
//
// # Goroutines
//
// Any number of goroutines may each work on a function of their own, and all may create and read
// types, constants, attribute sets, metadata and intrinsic declarations. Adding globals and
// changing the fields of a Module or a Global need exclusive access to the module.
package ir
