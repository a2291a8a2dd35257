package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestRecordSizes(t *testing.T) {
	if op, value, use := unsafe.Sizeof(opData{}), unsafe.Sizeof(valueData{}), unsafe.Sizeof(useData{}); op > 64 || value > 24 || use > 20 {
		t.Errorf("an operation takes %d bytes, a value %d and a use %d", op, value, use)
	}
}

// Lists that grow in turns must not overwrite one another, or take more than amortised constant space.
func TestPool(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p pool[int]
	var lists [5]list
	var want [5][]int
	const n = 3000
	for item := range n {
		i := random.IntN(1 + item/100%len(lists))
		p.add(&lists[i], item)
		want[i] = append(want[i], item)
	}
	for i, l := range lists {
		if !slices.Equal(p.items(l), want[i]) {
			t.Errorf("list %d differs", i)
		}
	}
	if len(p) > 4*n {
		t.Errorf("%d items take %d places", n, len(p))
	}
}

// Use lists and lazy replacement are compared with a plain table of what each operation uses.
func TestUses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var b Body
	b.Reset()
	values, uses := []Value{b.NewValue(nil)}, map[Op]Value{}
	var ops []Op
	for range 3000 {
		v := values[random.IntN(len(values))]
		switch choice := random.IntN(10); {
		case choice < 2:
			values = append(values, b.NewValue(nil))
		case choice < 6 || len(ops) == 0:
			op := b.NewOp(&Kind{})
			b.Top().Insert(op, b.Top().First())
			op.AddOperand(v)
			ops, uses[op] = append(ops, op), v
		case choice == 6:
			op := ops[random.IntN(len(ops))]
			op.Use(0).Set(v)
			uses[op] = v
		case choice == 7:
			i := random.IntN(len(ops))
			ops[i].Erase()
			delete(uses, ops[i])
			ops = slices.Delete(ops, i, i+1)
		default:
			if w := values[random.IntN(len(values))]; w != v {
				v.ReplaceWith(w)
				values = slices.DeleteFunc(values, func(x Value) bool { return x == v })
				for op := range uses {
					if uses[op] == v {
						uses[op] = w
					}
				}
			}
		}
	}
	listed := 0
	for _, v := range values {
		for use := range v.Uses() {
			if listed++; uses[use.Op()] != v || use.Value() != v {
				t.Fatalf("operation %d is wrongly listed under value %d", use.Op().ID(), v.ID())
			}
		}
	}
	if slices.Reverse(ops); listed != len(ops) || !slices.Equal(slices.Collect(b.Top().Ops()), ops) {
		t.Errorf("%d uses are listed for %d operations, or the block is out of order", listed, len(ops))
	}
}

func TestSpellings(t *testing.T) {
	types := NewTypes(Aliases{"!word": "i32", "!pair": "!llvm.struct<(!word, ptr)>"})
	groups := [][]string{
		{"i32", "!word"}, {"si32"}, {"f32"},
		{"!llvm.ptr", "!llvm.ptr<0>"}, {"!llvm.ptr<1>"},
		{"!pair", "!llvm.struct< ( i32 , !llvm.ptr<0> ) >"}, {"!llvm.struct<packed (i32, ptr)>"}, {`!llvm.struct<"a>", (i32, ptr)>`},
		{"vector<4xi32>", "vector<4 x !word>"}, {"vector<[4]xi32>"}, {"vector<[8]xi32>"}, {"!llvm.array<4 x i32>"},
		{"memref<1x2xi32>"}, {"memref<12xi32>"}, {"memref<12xi32, 1>"}, {"memref<?xi32>"}, {"memref<*xi32>"}, {"memref<0xi32>"},
	}
	for i, group := range groups {
		for j, other := range groups {
			if a, b := types.Must(group[0]), types.Must(other[len(other)-1]); a.Is(b) != (i == j) {
				t.Errorf("%s is %s: %v", a, b, a.Is(b))
			}
		}
	}
}

func TestAttr(t *testing.T) {
	aliases := Aliases{"#n": "#m", "#m": "-0x10 : i8"}
	dictionary := aliases.Attr(`{inner = {n = 1}, text = "n = \22\\", flag, "n" = #n, map = affine_map<(a) -> (a, a)>, list = array<i32: 4, -5>}`)
	if n, ok := dictionary.Field("n").Int(); !ok || n != -16 || dictionary.Field("n").Written != "#n" {
		t.Errorf("n is %+v", dictionary.Field("n"))
	}
	if text := dictionary.Field("text").Unquoted(); text != `n = "\` {
		t.Errorf("text is %s", text)
	}
	if list, ok := dictionary.Field("list").AppendInts(nil); !ok || !slices.Equal(list, []int64{4, -5}) {
		t.Errorf("list is %v", list)
	}
	if !dictionary.Field("flag").Valid() || dictionary.Field("a").Valid() || dictionary.At(6).Valid() {
		t.Error("an entry is missing, or one too many is found")
	}
}
