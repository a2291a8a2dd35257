// Package sroa is Scalar Replacement of Aggregates for LLVM IR and MLIR: it splits stack slots
// into their fields and turns those into SSA values, as opt -passes=sroa and
// mlir-opt --sroa --mem2reg do, with no LLVM at build or run time.
//
// [Transform] does the whole job in one call, from bytes to a writer, holding only a few functions
// in memory at a time. To look at or change the IR in between, use [Load], [Run] and [Write]; Run
// also takes a module made with [ir.Builder].
//
// Set [Options.Explain] to learn why each remaining slot stayed in memory. Package explain prints
// those reasons for people and for scripts.
//
// Any number of goroutines may call these functions at once, on different modules. The output
// depends on the input and the options alone, and never on [Options.Jobs].
package sroa
