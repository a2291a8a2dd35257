package ir_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

func ExampleBuilder() {
	m := ir.NewModule()
	i32 := m.Int(32)
	f := m.NewFunc("abs", m.Signature(i32, i32))
	x := f.Arg(0).Named("x")
	entry, negative, done := f.NewBlock("entry"), f.NewBlock("negative"), f.NewBlock("done")

	b := ir.NewBuilder(entry)
	b.CondBr(b.Compare(ir.IntSLT, x, m.ConstI32(0)), negative, done)
	b.AtEnd(negative)
	negated := b.Binary(ir.OpSub, m.ConstI32(0), x).Named("negated")
	b.Br(done)
	b.AtEnd(done)
	result := b.Phi(i32)
	result.AddIncoming(x, entry)
	result.AddIncoming(negated, negative)
	b.Ret(result.Value)

	for i := range f.Instrs() {
		fmt.Println(asm.NewPrinter(m).Instr(i))
	}
	// Output:
	// %0 = icmp slt i32 %x, 0
	// br i1 %0, label %negative, label %done
	// %negated = sub i32 0, %x
	// br label %done
	// %1 = phi i32 [ %x, %entry ], [ %negated, %negative ]
	// ret i32 %1
}

func ExampleVerify() {
	m := ir.NewModule()
	f := m.NewFunc("f", m.Signature(m.Int(32), m.Int(32)))
	b := ir.NewBuilder(f.NewBlock("entry"))
	b.Ret(b.Binary(ir.OpAdd, f.Arg(0), m.ConstI64(1)).Named("sum"))

	fmt.Println(ir.Verify(m))
	// Output: @f, block %entry, %sum = add: the operands and the result must have one type
}

const twice = `
define i32 @twice(i32 %x) {
  %same = add i32 %x, 0
  %sum = add i32 %same, %same
  ret i32 %sum
}`

func ExampleValue_Uses() {
	m, err := asm.Parse(context.Background(), "twice.ll", []byte(twice), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	same := m.Lookup("twice").Func().Entry().First()
	for use := range same.Uses() {
		fmt.Printf("operand %d of %%%s\n", use.Index(), use.User().Name())
	}
	// Unordered output:
	// operand 0 of %sum
	// operand 1 of %sum
}

func ExampleInstr_ReplaceWith() {
	m, err := asm.Parse(context.Background(), "twice.ll", []byte(twice), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	f := m.Lookup("twice").Func()
	for i := range f.Instrs() {
		if i.Op() == ir.OpAdd && i.Operand(1) == m.Zero(i.Type()) {
			i.ReplaceWith(i.Operand(0))
		}
	}
	fmt.Println(asm.NewPrinter(m).Func(f))
	// Output:
	// define i32 @twice(i32 %x) {
	//   %sum = add i32 %x, %x
	//   ret i32 %sum
	// }
}

// A module that is opened and not parsed takes the memory of one function at a time.
func ExampleLoader() {
	m, err := asm.Open(context.Background(), "twice.ll", []byte(twice), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var loader ir.Loader
	for f := range m.Funcs() {
		if err := loader.Load(f); err != nil {
			log.Fatal(err)
		}
		for i := range f.Instrs() {
			fmt.Println(f.Name(), i.Op())
		}
		loader.Release(f)
	}
	// Output:
	// twice add
	// twice add
	// twice ret
}

func ExampleType_Offset() {
	m := ir.NewModule()
	t := m.Struct(m.Int(8), m.Int(32), m.Int(16))
	fmt.Println(t.Offset(1), t.Offset(2), t.Size(), t.Align())
	// Output: 4 8 12 4
}
