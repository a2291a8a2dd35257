package diag_test

import (
	"fmt"

	"github.com/sroa/sroa/diag"
)

func ExampleAt() {
	fmt.Println(diag.At("in.ll", []byte("first\r\n  second"), 9, "expected a type"))
	// Output: in.ll:2:3: expected a type
}
