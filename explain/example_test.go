package explain_test

import (
	"context"
	"log"
	"os"

	"github.com/sroa/sroa"
	"github.com/sroa/sroa/explain"
)

func Example() {
	const src = `
declare void @fill(ptr)
define void @f() {
  %buffer = alloca [64 x i8]
  call void @fill(ptr %buffer)
  ret void
}`
	result, err := sroa.Transform(context.Background(), nil, "f.ll", []byte(src), sroa.Options{Explain: sroa.Causes})
	if err != nil {
		log.Fatal(err)
	}
	report := explain.Report{Modules: []explain.Module{{File: "f.ll", Slots: result.Slots}}}
	if err := report.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// f.ll: %buffer (64 bytes) in f
	//     why: passed to fill
	//     at:  call void @fill(ptr %buffer)
	//     fix: inline the callee, or pass a copy or the value
	//
	//   slots      bytes  cause
	//       1         64  passed to a call
	//       1         64  in all
}
