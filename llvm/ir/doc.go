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
// # Goroutines
//
// Any number of goroutines may each work on a function of their own, and all may create and read
// types, constants, attribute sets, metadata and intrinsic declarations. Adding globals and
// changing the fields of a Module or a Global need exclusive access to the module.
package ir
