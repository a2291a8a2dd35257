package aggregate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/rvsdg/aggregate"
)

func ExamplePass() {
	m, err := asm.Parse(context.Background(), "pair.ll", []byte(`
define i32 @second(i32 %x) {
  %pair = alloca { i32, i32 }
  %p = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}`), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var pass aggregate.Pass
	for f := range m.Funcs() {
		if obstacle := pass.Run(f); obstacle != nil {
			fmt.Println(f.Name(), "is unchanged because", obstacle)
		}
		fmt.Print(asm.NewPrinter(m).Func(f))
	}
	// Output:
	// define i32 @second(i32 %x) {
	//   %pair.1 = alloca i32, align 4
	//   store i32 %x, ptr %pair.1
	//   %v = load i32, ptr %pair.1
	//   ret i32 %v
	// }
}
