package dialect

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/ir"
)

// NestedLayout returns the data layout inside an operation, given the layout around it and its attributes
// "dlti.dl_spec" and "llvm.data_layout", either of which may be absent. Where both speak the second wins,
// as it does when the module is translated to LLVM IR.
func NestedLayout(outer *layout.Layout, types *ir.Types, spec, text ir.Attr) (*layout.Layout, error) {
	if text.Valid() {
		return layout.Parse(text.Unquoted())
	}
	if !spec.Valid() {
		return outer, nil
	}
	parts := []string{outer.String()}
	for key, value := range spec.Entries() {
		if key == "" { // #dlti.dl_entry<key, value>
			key, value = value.At(0).Text, value.At(1)
		}
		part, ok := layoutEntry(types, key, value)
		if !ok {
			return nil, fmt.Errorf("malformed data layout entry for %s", key)
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	return layout.Parse(strings.TrimPrefix(strings.Join(parts, "-"), "-"))
}

// layoutEntry says what one entry means in the words of a data layout string, if it bears on sizes.
func layoutEntry(types *ir.Types, key string, value ir.Attr) (string, bool) {
	if key == `"dlti.endianness"` {
		if value.Unquoted() == "big" {
			return "E", true
		}
		return "e", value.Unquoted() == "little"
	}
	t, err := types.Parse(key)
	if err != nil || t.Kind != ir.Integer && t.Kind != ir.Float && t.Kind != ir.Pointer && t.Kind != ir.Struct {
		return "", true
	}
	// The value is dense<[a, b, ...]>, or dense<a> if they are all the same. Those left out at the end default.
	list := value.At(0)
	numbers, ok := list.AppendInts(nil)
	if n, splat := list.Int(); splat {
		numbers = []int64{n, n, n, n}
	}
	switch {
	case !ok || len(numbers) == 0:
		return "", false
	case t.Kind == ir.Integer:
		return fmt.Sprintf("i%d:%d", t.Bits, numbers[0]), true
	case t.Kind == ir.Float:
		return fmt.Sprintf("f%d:%d", t.Bits, numbers[0]), true
	case t.Kind == ir.Struct:
		return fmt.Sprintf("a:%d", numbers[0]), true
	case len(numbers) > 3:
		return fmt.Sprintf("p%d:%d:%d:%d:%d", t.Space, numbers[0], numbers[1], numbers[2], numbers[3]), true
	case len(numbers) > 1:
		return fmt.Sprintf("p%d:%d:%d", t.Space, numbers[0], numbers[1]), true
	}
	return "", false
}
