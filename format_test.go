package sroa

import "testing"

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		name, src string
		want      Format
	}{
		{"a.ll", "BC\xc0\xde", Bitcode},
		{"", "\xde\xc0\x17\x0b", Bitcode},
		{"a.bc", "define void @f()", Text},
		{"a.MLIR", "", MLIR},
		{"", "", Text},
		{"", "; ModuleID = 'a.c'", Text},
		{"", `source_filename="a.c"`, Text},
		{"", `module asm "nop"`, Text},
		{"", `!llvm.ident = !{!0}`, Text},
		{"", `!0 = !{!"a.b"}`, Text},
		{"", `%struct.a = type {}`, Text},
		{"", "\ufeff\r\n module {", MLIR},
		{"", "module{", MLIR},
		{"", "// a comment", MLIR},
		{"", "#map = affine_map<() -> ()>", MLIR},
		{"", "!p = !llvm.ptr", MLIR},
		{"", "!row = memref<4xf32>", MLIR},
		{"", `"builtin.module"() ({`, MLIR},
		{"", "func.func @f()", MLIR},
	} {
		if got := Detect(c.name, []byte(c.src)); got != c.want {
			t.Errorf("Detect(%q, %q) = %d, want %d", c.name, c.src, got, c.want)
		}
	}
}
