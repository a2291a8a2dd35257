package sroa_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sroa/sroa"
)

const pair = `
define i32 @second(i32 %a, i32 %b) {
  %pair = alloca { i32, i32 }
  %field = getelementptr i8, ptr %pair, i64 4
  store i32 %a, ptr %pair
  store i32 %b, ptr %field
  %x = load i32, ptr %field
  ret i32 %x
}`

func ExampleTransform() {
	if _, err := sroa.Transform(context.Background(), os.Stdout, "pair.ll", []byte(pair), sroa.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// define i32 @second(i32 %a, i32 %b) {
	//   ret i32 %b
	// }
}

func ExampleRun() {
	ctx := context.Background()
	m, err := sroa.Load(ctx, "pair.ll", []byte(pair), sroa.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := sroa.Run(ctx, m, sroa.Options{Passes: "sroa<preserve-cfg>,verify"}); err != nil {
		log.Fatal(err)
	}
	for i := range m.Lookup("second").Func().Instrs() {
		fmt.Println(i.Op(), i.Operand(0).Name())
	}
	// Output: ret b
}
