package mlir_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/sroa/sroa/mlir"
	"github.com/sroa/sroa/remark"
)

// repeat joins n copies of a text, in which {i} counts up from 0, {j} from 1, and {k} down to 0.
func repeat(n int, part string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("{i}", fmt.Sprint(i), "{j}", fmt.Sprint(i+1), "{k}", fmt.Sprint(n-1-i)).Replace(part))
	}
	return text.String()
}

func function(body string) string {
	return "llvm.func @f(%x: i32) {\n%one = llvm.mlir.constant(1 : i32) : i32\n" + body + "llvm.return\n}\n"
}

func TestLongChainsOfAliases(t *testing.T) {
	src := "#a0 = true\n!t0 = i32\n" + repeat(2000, "#a{j} = #a{i}\n!t{j} = !t{i}\n") + function(`
%s = llvm.alloca %one x !t2000 : (i32) -> !llvm.ptr
%byte = llvm.mlir.constant(0 : i8) : i8
%size = llvm.mlir.constant(4 : i64) : i64
"llvm.intr.memset"(%s, %byte, %size) <{isVolatile = #a2000}> : (!llvm.ptr, i8, i64) -> ()
`)
	if _, result := transform(t, []byte(src), mlir.Options{Remarks: true}); len(result.Slots) != 1 || result.Slots[0].Cause != remark.Volatile {
		t.Errorf("got %v", result.Slots)
	}
}

func TestDebugVariablesDoNotMultiplyTheFunction(t *testing.T) {
	const declare = `llvm.intr.dbg.declare #llvm.di_local_variable<name = "v{i}", type = #t> = %s : !llvm.ptr` + "\n"
	for _, c := range []struct {
		variables, fields, stores int
		stays                     bool
	}{
		{2, 1, 1000, false}, {1000, 1, 2, false}, {300, 1, 300, true},
		{2, 1000, 1000, false}, {300, 300, 300, true},
	} {
		store := "%p{i} = llvm.getelementptr %s[" + map[bool]string{true: "0", false: "{i}"}[c.fields == 1] + "] : (!llvm.ptr) -> !llvm.ptr, i32\n" +
			"llvm.store %x, %p{i} : i32, !llvm.ptr\n"
		src := fmt.Sprintf("#t = #llvm.di_basic_type<sizeInBits = %d>\n", 32*c.fields) +
			function("%s = llvm.alloca %one x !llvm.struct<("+strings.Repeat("i32, ", c.fields-1)+"i32)> : (i32) -> !llvm.ptr\n"+
				repeat(c.variables, declare)+repeat(c.stores, store))
		out, result := transform(t, []byte(src), mlir.Options{Remarks: true})
		records, want := bytes.Count(out, []byte("llvm.intr.dbg.")), c.variables*c.stores
		if c.stays {
			want = c.variables
		}
		if records != want || c.stays && result.Slots[0].Cause != remark.TooCostly {
			t.Errorf("%+v: got %d records and %v", c, records, result.Slots)
		}
	}
}

// Each slot holds the index into the one allocated before it, so a round frees only one.
func TestRoundsAreBounded(t *testing.T) {
	for n, left := range map[int]int{20: 0, 100: 68} {
		src := function(repeat(n, "%s{k} = llvm.alloca %one x i32 : (i32) -> !llvm.ptr\n") + "%i0 = llvm.mlir.constant(0 : i32) : i32\n" +
			repeat(n, `%p{i} = llvm.getelementptr %s{i}[%i{i}] : (!llvm.ptr, i32) -> !llvm.ptr, i32
llvm.store %i0, %p{i} : i32, !llvm.ptr
%i{j} = llvm.load %p{i} : !llvm.ptr -> i32
`))
		if out, _ := transform(t, []byte(src), mlir.Options{}); bytes.Count(out, []byte("alloca")) != left {
			t.Errorf("of %d slots, %d are left", n, bytes.Count(out, []byte("alloca")))
		}
	}
}

// countCostly transforms a module, and counts the slots that it leaves, which must be for their cost.
func countCostly(t *testing.T, src string) int {
	t.Helper()
	_, result := transform(t, []byte(src), mlir.Options{Remarks: true})
	for _, s := range result.Slots {
		if s.Cause != remark.TooCostly {
			t.Fatalf("got %v", s)
		}
	}
	return len(result.Slots)
}

// Each slot is written in one case of a switch, and so is passed along the edges of all the others.
func TestBlockArgumentsAreBounded(t *testing.T) {
	for n, all := range map[int]bool{200: true, 1800: false} {
		src := function(repeat(n, "%s{i} = llvm.alloca %one x i32 : (i32) -> !llvm.ptr\n") +
			"llvm.switch %x : i32, ^end [" + repeat(n, "{i}: ^b{i}\n") + "]\n" +
			repeat(n, "^b{i}:\nllvm.store %x, %s{i} : i32, !llvm.ptr\nllvm.br ^end\n") +
			"^end:\n" + repeat(n, "llvm.load %s{i} : !llvm.ptr -> i32\n"))
		if left := countCostly(t, src); (left == 0) != all || left > n/2 {
			t.Errorf("of %d slots, %d are left", n, left)
		}
	}
}

// Each layer that is peeled rewrites every access.
func TestWorkOnDeepTypesIsBounded(t *testing.T) {
	for accesses, want := range map[int]int{10: 0, 900: 1} {
		src := "!t0 = i32\n" + repeat(400, "!t{j} = !llvm.struct<(i32, !t{i})>\n") +
			function("%s = llvm.alloca %one x !t400 : (i32) -> !llvm.ptr\n"+repeat(accesses,
				"%p{i} = llvm.getelementptr %s[400] : (!llvm.ptr) -> !llvm.ptr, i32\nllvm.store %x, %p{i} : i32, !llvm.ptr\n"))
		if left := countCostly(t, src); left != want {
			t.Errorf("with %d accesses, %d slots are left", accesses, left)
		}
	}
}

func TestCopiesDoNotRepeatALongType(t *testing.T) {
	long := "!llvm.struct<(" + strings.Repeat("i32, ", 999) + "i32)>"
	src := function("%s = llvm.alloca %one x !llvm.array<2 x " + long + "> : (i32) -> !llvm.ptr\n" +
		"%from = llvm.mlir.addressof @g : !llvm.ptr\n%size = llvm.mlir.constant(8000 : i64) : i64\n" +
		repeat(50, `"llvm.intr.memcpy"(%s, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()`+"\n") +
		"%p = llvm.getelementptr %s[1000] : (!llvm.ptr) -> !llvm.ptr, i32\nllvm.load %p : !llvm.ptr -> i32\n")
	if out, _ := transform(t, []byte(src), mlir.Options{}); len(out) > len(src) || bytes.Count(out, []byte("%from[4000]")) != 50 {
		t.Errorf("got\n%.1000s", out)
	}
}
