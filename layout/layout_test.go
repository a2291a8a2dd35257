package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sroa/sroa/layout"
)

func ExampleParse() {
	l, err := layout.Parse("E-p:32:32-p7:160:256:256:32-i64:64-n8:16:32-ni:7")
	if err != nil {
		panic(err)
	}
	fmt.Println(l.Pointer(3).Bits, l.Pointer(7).IndexBits, l.Pointer(7).NonIntegral)
	fmt.Println(l.Int(33).ABI, l.Int(256).ABI, l.Vector(96).ABI)
	fmt.Println(l.Shift(8, 1, 2))
	// Output:
	// 32 32 true
	// 8 8 16
	// 40
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"e-", "x", "ee", "i8:16", "i1:8-i8:16", "i32", "i32:24", "i32:64:32", "p:0:8", "p:32:32:32:64", "pu:64:64", "ni:0", "ni", "m:z", "S12", "Fx8", "A16777216", "e" + strings.Repeat("-p1:8:8", 1000)} {
		if _, err := layout.Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
