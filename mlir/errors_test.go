package mlir_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/mlir"
)

// In each input, ‸ marks where the error must point.
func TestErrors(t *testing.T) {
	in := func(body string) string { return "func.func @f(%x: i32, %m: memref<2xi32>) {\n" + body + "\nreturn\n}" }
	for src, want := range map[string]string{
		"‸define i32 @f() {}":                               `expected an operation, found "define"`,
		"‸}":                                                "expected an operation",
		"‸\xff\xfem\x00":                                    "UTF-16",
		"‸ML\xefR\x0d":                                      "bytecode",
		"module {\nfunc.func private @f()‸\n":               "expected '}'",
		"func.func @f() {\nreturn‸\n":                       "expected '}'",
		"func.func @f() {\ngpu.barrier {\n}‸":               "expected '}'",
		"#a = 1\n‸#a = 2":                                   "redefinition of alias '#a'",
		"!a = ‸!llvm.struct<(!a)>":                          "undefined type alias '!a'",
		"‸func.func @f() {\n^a:\n}":                         "is empty",
		"func.func @f() {\n^a:\n‸cf.br ^a\n}":               "branch to the entry block",
		"func.func @f() {\n‸index.sizeof\n}":                "expected a terminator",
		"func.func @f() {\nreturn ‸return\n}":               "expected '}' or a block label",
		`‸module attributes {llvm.data_layout = "i8:x"} {}`: "i8:x",
		`‸module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = "wide">} {}`:                      "malformed data layout entry",
		in("%y = arith.addi %x, ‸%z : i32"):                                                      "undefined value '%z'",
		in("‸%x = arith.addi %x, %x : i32"):                                                      "redefinition of value '%x'",
		in("%y = arith.addi ‸%y, %x : i32"):                                                      "'%y' is used before its definition",
		in("%y = arith.addi %x ‸%x : i32"):                                                       "expected ',' in 'arith.addi'",
		in("%y = arith.addi %x, %x‸"):                                                            "expected ':' in 'arith.addi'",
		in("%y = arith.addi ‸%x, %x : i64"):                                                      "'%x' has type 'i32', but is used as 'i64'",
		in("%y = arith.addi ‸%x#1, %x : i32"):                                                    "has only 1 results",
		in("%y = arith.addi %x, %x : ‸int"):                                                      "expected a type, found 'int'",
		in("‸%y, %z = arith.addi %x, %x : i32"):                                                  "has 1 results, but 2 are named",
		in("%y = arith.constant ‸#missing : i32"):                                                "undefined alias '#missing'",
		in("%y = memref.load ‸%m[] : memref<i32>"):                                               "is used as 'memref<i32>'",
		in("%y = memref.load %m[] : ‸i32"):                                                       "expected a memref type",
		in("%y = memref.alloca() : ‸memref<2yi32>"):                                              "expected 'x'",
		in("cf.br ‸^nowhere\n^b:"):                                                               "undefined block '^nowhere'",
		in("cf.br ^b\n^b:\ncf.br ^b\n‸^b:"):                                                      "redefinition of block '^b'",
		in("‸cf.br ^b\n^b(%y: i32):"):                                                            "expected 1 values for block '^b', found 0",
		in(`‸"llvm.load"() : () -> ()`):                                                          "needs at least 1 operands",
		in(`"a.b"(%x) : ‸() -> ()`):                                                              "expected 1 operand types, found 0",
		in(`"a.b"() {s = "open} : () -> ()‸`):                                                    `expected '"'`,
		in(`‸"cf.cond_br"(%x) [^b, ^b] : (i32) -> ()` + "\n^b:"):                                 "operand segments",
		in("scf.execute_region { %y = index.sizeof scf.yield }\nindex.add ‸%y, %y"):              "undefined value '%y'",
		in(strings.Repeat(`"a.b"() ({`, 999) + `"a.b"() (‸{`):                                    "nested more than 1000 deep",
		in("ub.poison : ‸" + strings.Repeat("memref<", 1002) + "i1" + strings.Repeat(">", 1002)): "nested more than 1000 deep",
		in("ub.poison : ‸" + strings.Repeat("memref<", 900) + "!a." + strings.Repeat("b", 1<<19) + strings.Repeat(">", 900)): "too long to be nested",
		in("cf.br ^b\n^b:\n%y = index.add ‸%y, %y"):                                                         "'%y' is used before its definition",
		in("%y = scf.execute_region -> i32 { scf.yield ‸%y : i32 }"):                                        "'%y' is used before its definition",
		in("cf.br ^b\n^a:\n%y = index.sizeof\ncf.br ^b\n^b:\nindex.add ‸%y, %y"):                            "'%y' does not dominate",
		in("cf.br ^a\n^a:\nscf.execute_region { scf.yield ‸%y : index }\ncf.br ^b\n^b:\n%y = index.sizeof"): "'%y' does not dominate",
		in("index.add %y, ‸%y\nscf.execute_region { %y = index.sizeof scf.yield }"):                         "a region that this use cannot see",
		in("cf.br ^b\n^a:\nfunc.func @g() { return ‸%y : index }\nreturn\n^b:\n%y = index.sizeof"):          "a region that this use cannot see",
	} {
		before, after, _ := strings.Cut(src, "‸")
		line, column := 1+strings.Count(before, "\n"), len(before)-strings.LastIndexByte(before, '\n')
		_, err := mlir.Transform(t.Context(), io.Discard, "in.mlir", []byte(before+after), mlir.Options{})
		if e, ok := errors.AsType[*diag.Error](err); !ok || e.Line != line || e.Column != column || !strings.Contains(e.Message, want) {
			t.Errorf("%.200q:\n got %v\nwant %d:%d: %s", src, err, line, column, want)
		}
	}
}

// No input causes a panic or an error without a position, and neither does the output made from it.
func FuzzTransform(f *testing.F) {
	for _, src := range samples(f, "*") {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		var out bytes.Buffer
		_, err := mlir.Transform(t.Context(), &out, "in.mlir", src, mlir.Options{Remarks: true, SplitInputFile: true, Jobs: 1})
		if err == nil {
			_, err = mlir.Transform(t.Context(), io.Discard, "out.mlir", out.Bytes(), mlir.Options{SplitInputFile: true, Jobs: 1})
		}
		if e, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || e.Line < 1 || e.Column < 1) {
			t.Fatalf("an error without a position: %v", err)
		}
	})
}
