package asm_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

const source = `
define i32 @twice(i32 %x) {
  %1 = add nsw i32 %x, %x ; may overflow
  ret i32 %1
}`

// Each function is read, changed and printed in turn, so the module is never in memory as a whole.
func ExampleWrite() {
	ctx := context.Background()
	m, err := asm.Open(ctx, "twice.ll", []byte(source), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	dropFlags := func(f *ir.Func) error {
		for i := range f.Instrs() {
			i.SetFlags(i.Flags() &^ ir.NSW)
		}
		return nil
	}
	err = asm.Write(ctx, os.Stdout, m, ir.WriteOptions{NewTransform: func() func(*ir.Func) error { return dropFlags }})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// define i32 @twice(i32 %x) {
	//   %1 = add i32 %x, %x
	//   ret i32 %1
	// }
}

func ExamplePrinter() {
	m, err := asm.Parse(context.Background(), "twice.ll", []byte(source), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p, add := asm.NewPrinter(m), m.Lookup("twice").Func().Entry().First()
	fmt.Println(p.Instr(add))
	fmt.Println(asm.ErrorAt(add.Value, p.Name(add.Value)+" has type "+p.Type(add.Type())))
	// Output:
	// %1 = add nsw i32 %x, %x
	// twice.ll:3:3: %1 has type i32
}
