package asm

import (
	"fmt"
	"strings"
	"testing"
)

const patternGlobals = `
@a = global i32 0
@b = global i32 0
@"two words" = global i32 0
@0 = global i32 0
@far = addrspace(1) global i32 0
@llvm.odd = external global i32
declare void @g(ptr)
declare void @h(ptr)
declare void @m(metadata, metadata)
declare void @llvm.stackrestore.p0(ptr)
!0 = !{}
!1 = !{}
`

// Each group has lines that differ little. Every one is read after every other has been learned.
var similarLines = [][]string{{
	"store ptr @a, ptr @b", "store ptr @b, ptr @a", "store ptr @a, ptr @a", `store ptr @"two words", ptr @0`,
	"store ptr @a, ptr @far", "store ptr @a, ptr @missing", "store ptr @llvm.odd, ptr @b", "store ptr @a, ptr @b, align 1",
	"store ptr @a, ptr @b\n, align 1", "store ptr @a, ptr @b, !x !0", "store ptr @a, ptr @b, !x !1", "store ptr @a, ptr %p",
}, {
	"store i8* bitcast (i32* @a to i8*), i32* @a", "store i8* bitcast (i32* @a to i8*), i32* @b",
	"store i8* bitcast (i32* @b to i8*), i32* @a",
}, {
	"store ptr getelementptr (i8, ptr @a, i8 1), ptr @a", "store ptr getelementptr (i8, ptr @a, i8 1), ptr @b",
	"store ptr getelementptr (i8, ptr @b, i8 1), ptr @a", "store ptr getelementptr (i8, ptr @a, i8 0), ptr @a",
	"store ptr getelementptr (i8, ptr @a, i8 0), ptr @b",
}, {
	"store ptr %p, ptr %q", "store ptr %q, ptr %p", "store ptr %p, ptr %p", "store ptr %p, ptr %n", "store ptr %p, ptr %missing",
	`store ptr %"p", ptr %q`,
}, {
	"call void @g(ptr @a)", "call void @h(ptr @g)", "call void @g(ptr @g)", "call void @llvm.stackrestore.p0(ptr @a)",
	`call void @"llvm.stackrestore.p0"(ptr @a)`, "call void @llvm.undeclared(ptr @a)", "call void @far(ptr @a)",
	"call void @g(ptr @a)\nnounwind", "call void @g(ptr @a)\n#0", "call void @g(ptr @a)\n[ \"tag\"() ]",
}, {
	"landingpad i8 cleanup", "landingpad i8 cleanup\ncatch ptr @a", "landingpad i8 catch ptr @a", "landingpad i8 catch ptr @b\ncatch ptr @a",
}, {
	"call void @m(metadata !0, metadata !1)", "call void @m(metadata !1, metadata !1)", "call void @m(metadata !{}, metadata !0)",
	"call void @m(metadata !{}, metadata !1)", "call void @m(metadata !{!0}, metadata !{})", "call void @m(metadata !{!1}, metadata !{})",
	"call void @m(metadata !0, metadata !2)", "call void @m(metadata ptr @a, metadata !0)", "call void @m(metadata ptr @b, metadata !0)",
}, {
	"#dbg_value(ptr %p, !0, !DIExpression(), !1)", "#dbg_value(ptr %q, !1, !DIExpression(), !0)", "#dbg_value(ptr %q, !1, !DIExpression(), !1)",
	"#dbg_value(!DIArgList(ptr %p, ptr %q), !0, !DIExpression(), !1)", "#dbg_value(!DIArgList(ptr %q, ptr @a), !0, !DIExpression(), !1)",
}, {
	"ret void", "ret i32 %n", "ret void, !x !0",
}}

func TestPatternsReadWhatTheParserReads(t *testing.T) {
	function := func(name, result, line string, times int) string {
		return fmt.Sprintf("define %s @%s(ptr %%p, ptr %%q, i32 %%n) {\n%s  unreachable\n}\n", result, name, strings.Repeat("  "+line+"\n", times))
	}
	for _, group := range similarLines {
		for _, learned := range group {
			for _, next := range group {
				for _, result := range []string{"void", "i32"} {
					checkText(t, []byte(patternGlobals+function("first", result, learned, 8)+function("second", "void", next, 1)))
				}
			}
		}
	}
}

func TestFullTrieStartsAfresh(t *testing.T) {
	defer func(n int) { maxKnown = n }(maxKnown)
	maxKnown = 2 * maxSteps
	var src strings.Builder
	src.WriteString("define void @f(ptr %p, ptr %q) {\n")
	for n := range 1000 {
		fmt.Fprintf(&src, "  store i32 %d, ptr %%%c\n", n/6%50, "pq"[n%2])
	}
	checkText(t, []byte(src.String()+"  ret void\n}\n"))
}
