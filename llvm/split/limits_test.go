package split_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/split"
	"github.com/sroa/sroa/remark"
)

// A shape is the body of a function of any size $N. What stands in double braces is repeated that
// often, with $i for the count and $j for the next. It can use the debug variables !1$i.
type shape string

var repeated = regexp.MustCompile(`(?s)\{\{.*?}}`)

func (s shape) module(n int) string {
	text := `
		declare void @g()
		declare void @llvm.assume(i1)
		declare void @llvm.lifetime.start.p0(ptr)
		declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
		define void @f(i32 %x, i1 %c, ptr %q) !dbg !3 { entry: ` + string(s) + ` ret void }
		!llvm.dbg.cu = !{!0}
		!llvm.module.flags = !{!2}
		!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
		!1 = !DIFile(filename: "t.c", directory: "/")
		!2 = !{i32 2, !"Debug Info Version", i32 3}
		!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
		!4 = !DISubroutineType(types: !{})
		!5 = !DILocation(line: 1, scope: !3)
		{{!1$i = !DILocalVariable(name: "v$i", scope: !3) }}`
	return repeated.ReplaceAllStringFunc(strings.ReplaceAll(text, "$N", strconv.Itoa(n)), func(part string) string {
		var all strings.Builder
		for k := range n {
			all.WriteString(strings.NewReplacer("$i", strconv.Itoa(k), "$j", strconv.Itoa(k+1)).Replace(part[2 : len(part)-2]))
		}
		return all.String()
	})
}

// run returns how many allocas the pass leaves, and how many values it makes.
func (s shape) run(t *testing.T, n int) (left, made int) {
	m, err := asm.Parse(t.Context(), "in.ll", []byte(s.module(n)), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, pass := m.Lookup("f").Func(), split.New(split.Options{Explain: true})
	before := f.NumIDs()
	pass.Run(f)
	if err := ir.Verify(m); err != nil {
		t.Fatal(err)
	}
	for _, kept := range pass.Kept() {
		if kept.Cause == remark.None {
			t.Errorf("no cause for %%%s", kept.Alloca.Name())
		}
	}
	return len(pass.Kept()), f.NumIDs() - before
}

// Each of these would take quadratic work. All is promoted at a usual size, and not past a limit.
func TestLimits(t *testing.T) {
	for _, test := range []struct {
		name         string
		within, past int
		shape        shape
	}{
		{"copies of fields", 30, 600, `%a = alloca [$N x i8]
			{{%p$i = getelementptr i8, ptr %a, i64 $i store i8 1, ptr %p$i
			call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 $N, i1 false) }}`},
		{"lifetimes of fields", 30, 600, `%a = alloca [$N x i8]
			{{call void @llvm.lifetime.start.p0(ptr %a) %p$i = getelementptr i8, ptr %a, i64 $i store i8 1, ptr %p$i }}`},
		{"parts of a wide vector", 30, 3000, `%a = alloca <$N x i64> %w = load <$N x i64>, ptr %q store <$N x i64> %w, ptr %a
			{{%p$i = getelementptr i64, ptr %a, i64 $i store <2 x i32> zeroinitializer, ptr %p$i }}`},
		{"folds that each allow the next", 30, 200, `%a = alloca i32 %p0 = getelementptr i8, ptr %a, i64 0
			{{%t$i = icmp eq ptr %p$i, %a %p$j = select i1 %t$i, ptr %a, ptr %q store i32 1, ptr %p$j }}`},
		{"branches in every round", 20, 50, `%p0 = alloca [2 x ptr] %a0 = getelementptr i8, ptr %p0, i64 0
			{{%a$j = alloca [2 x ptr] store ptr %a$j, ptr %a$i }}
			{{%p$j = load ptr, ptr %p$i %g$i = getelementptr ptr, ptr %p$i, i64 1
			%s$i = select i1 %c, ptr %g$i, ptr %q store ptr null, ptr %s$i }}`},
		{"operands of an assume", 200, 300, `{{%a$i = alloca i32 }} call void @llvm.assume(i1 true) [{{"nonnull"(ptr %a$i), }} "cold"()]`},
		{"inputs of an index", 100, 200, `%a = alloca [64 x i32] switch i32 %x, label %end [{{i32 $i, label %end }}]
			end: %k = phi i64 {{[1, %entry], }} [1, %entry]
			%p = getelementptr i32, ptr %a, i64 %k store i32 1, ptr %p`},
	} {
		t.Run(test.name, func(t *testing.T) {
			if left, _ := test.shape.run(t, test.within); left > 0 {
				t.Errorf("%d allocas are left at size %d", left, test.within)
			}
			if left, _ := test.shape.run(t, test.past); left == 0 {
				t.Errorf("no limit is met at size %d", test.past)
			}
		})
	}
}

// These have no size at which an alloca stays, and must not grow by the square of it.
func TestLargeShapesArePromoted(t *testing.T) {
	const size = 2000
	for name, shape := range map[string]shape{
		"variables at stores": `%a = alloca i32 {{#dbg_declare(ptr %a, !1$i, !DIExpression(), !5) }}
			{{store i32 $i, ptr %a call void @g() }}`,
		"variables in fields": `%a = alloca [$N x i32] {{#dbg_value(ptr %a, !1$i, !DIExpression(DW_OP_deref), !5) }}
			{{%p$i = getelementptr i32, ptr %a, i64 $i store i32 $i, ptr %p$i }}`,
		"cuts between allocas": `{{%a$i = alloca i32 %p$i = select i1 %c, ptr %a$i, ptr %q store i32 1, ptr %p$i }}`,
		"cuts between edges and phis": `{{%a$i = alloca i32 }} switch i32 %x, label %end [{{i32 $i, label %b }}]
			b: {{%p$i = select i1 %c, ptr %a$i, ptr %q store i32 1, ptr %p$i }} br label %end
			end: {{%v$i = phi i32 [0, %entry], [$i, %b] }}`,
		"loads through a wide phi": `{{%a$i = alloca i32 }} switch i32 %x, label %end [{{i32 $i, label %b$i }}]
			{{b$i: store i32 $i, ptr %a$i br label %end }}
			end: %p = phi ptr {{[%a$i, %b$i], }} [%a0, %entry] %v = load i32, ptr %p`,
		"trivial phis into a wide one": `%a = alloca i32 store i32 %x, ptr %a br label %b0
			{{b$i: %v$i = load i32, ptr %a br i1 %c, label %s$i, label %j$i s$i: store i32 %v$i, ptr %a br label %j$i
			j$i: br i1 %c, label %b$j, label %b$N }} b$N: %v = load i32, ptr %a store i32 %v, ptr %q`,
	} {
		t.Run(name, func(t *testing.T) {
			if left, made := shape.run(t, size); left > 0 || made > size*size/10 {
				t.Errorf("%d allocas are left, and %d values were made", left, made)
			}
		})
	}
}
