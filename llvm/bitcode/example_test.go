package bitcode_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/ir"
)

func ExampleParse() {
	src, err := os.ReadFile("testdata/llvm16.bc")
	if err != nil {
		log.Fatal(err)
	}
	m, err := bitcode.Parse(context.Background(), "llvm16.bc", src, bitcode.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("from LLVM", m.Dialect.Version)
	for i := range m.Lookup("main").Func().Instrs() {
		if at := i.Loc().Location(); i.Op() == ir.OpCall {
			fmt.Printf("%s:%d calls %s\n", at.File(), at.Line, i.Callee().Name())
		}
	}
	// Output:
	// from LLVM 16
	// old.c:2 calls get
}

// Open and Write stream a module: each worker has one function in memory at a time.
func ExampleWrite() {
	ctx := context.Background()
	src, err := os.ReadFile("testdata/llvm16.bc")
	if err != nil {
		log.Fatal(err)
	}
	m, err := bitcode.Open(ctx, "llvm16.bc", src, bitcode.Options{})
	if err != nil {
		log.Fatal(err)
	}
	makeLoadsVolatile := func(f *ir.Func) error {
		for i := range f.Instrs() {
			if i.Op() == ir.OpLoad {
				i.SetFlags(ir.Volatile)
			}
		}
		return nil
	}
	var out bytes.Buffer
	options := ir.WriteOptions{NewTransform: func() func(*ir.Func) error { return makeLoadsVolatile }}
	if err := bitcode.Write(ctx, &out, m, options); err != nil {
		log.Fatal(err)
	}

	if m, err = bitcode.Parse(ctx, "out.bc", out.Bytes(), bitcode.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Lookup("get").Func().Entry().First().Has(ir.Volatile))
	// Output: true
}
