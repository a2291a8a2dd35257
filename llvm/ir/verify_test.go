package ir_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/irgen"
	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

const debugNodes = `
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, type: !6)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !7)
!7 = !DIBasicType(size: 64)
!8 = distinct !DISubprogram(name: "g", spFlags: DISPFlagDefinition, unit: !0)
`

func TestInvalidModules(t *testing.T) {
	text, err := os.ReadFile("testdata/invalid.txt")
	if err != nil {
		t.Fatal(err)
	}
	for source := range strings.SplitSeq(string(text), "\n\n") {
		before, rest, _ := strings.Cut(source, " ; ")
		want, _, _ := strings.Cut(rest, "\n")
		m, err := asm.Open(t.Context(), "case.ll", []byte(source+debugNodes), asm.Options{})
		if err == nil {
			err = ir.Verify(m)
		}
		fault, ok := errors.AsType[*ir.VerifyError](err)
		if !ok || !strings.Contains(fault.Msg, want) || fault.DebugInfo != strings.Contains(source, "!dbg") {
			t.Errorf("got %v for\n%s", err, source)
			continue
		}
		at := fault.Instr.Value
		if at.IsNil() {
			at = fault.Global.Addr()
		}
		if line := asm.ErrorAt(at, "").Line; line != 1+strings.Count(before, "\n") {
			t.Errorf("%v: blames line %d of\n%s", err, line, source)
		}
	}
}

func TestInvalidBuiltFunctions(t *testing.T) {
	for want, build := range map[string]func(*ir.Builder, *ir.Func){
		"end in a terminator": func(*ir.Builder, *ir.Func) {},
		"last in its block":   func(b *ir.Builder, f *ir.Func) { b.Unreachable(); b.Unreachable() },
		"is missing":          func(b *ir.Builder, f *ir.Func) { b.Ret(ir.Value{}) },
		"not in the function": func(b *ir.Builder, f *ir.Func) { b.Br(f.NewDetachedBlock()) },
		"number of operands":  func(b *ir.Builder, f *ir.Func) { b.Instr(ir.OpStore, f.Module().Void()); b.RetVoid() },
		"number of arguments": func(b *ir.Builder, f *ir.Func) { b.Call(f, f.Addr()); b.RetVoid() },
		"the same value": func(b *ir.Builder, f *ir.Func) {
			one, out := f.Module().ConstI32(1), f.NewBlock("")
			choice := b.Switch(one, out)
			choice.AddCase(one, out)
			choice.AddCase(one, out)
			ir.NewBuilder(out).RetVoid()
		},
		"a power of two": func(b *ir.Builder, f *ir.Func) {
			b.Load(f.Module().Int(24), f.Addr()).Instr().SetAtomic(ir.SeqCst, ir.NotAtomic, "")
			b.RetVoid()
		},
		"as many elements": func(b *ir.Builder, f *ir.Func) {
			b.Freeze(f.Module().ConstAggregate(f.Module().Array(2, f.Addr().Type()), f.Addr()))
			b.RetVoid()
		},
	} {
		m := ir.NewModule()
		f := m.NewFunc("f", m.Signature(m.Void()))
		build(ir.NewBuilder(f.NewBlock("")), f)
		if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// One operand of a valid function becomes another value of that function. LLVM must agree on whether
// the result is valid.
func TestAgreesWithLLVM(t *testing.T) {
	assembler := testtool.Path(t, "llvm-as-22")
	refused := 0
	const trials = 100
	for seed := range uint64(trials) {
		// The text of a call has no signature of its own to disagree with its arguments.
		f, r := irgen.Generate(seed, irgen.DebugInfo), rand.New(rand.NewPCG(seed, 0))
		instrs := slices.DeleteFunc(slices.Collect(f.Instrs()), func(i ir.Instr) bool { return i.NumOperands() == 0 || i.Op().IsCall() })
		victim, donor := instrs[r.IntN(len(instrs))], instrs[r.IntN(len(instrs))]
		n, v := r.IntN(victim.NumOperands()), donor.Operand(r.IntN(donor.NumOperands()))
		sameType := victim.Operand(n).Type() == v.Type()
		victim.SetOperand(n, v)
		ours := ir.Verify(f.Module())
		if ours != nil {
			refused++
		}
		// Text leaves out types that follow from others, so it can hide a fault in one.
		if ours != nil && !sameType {
			continue
		}
		var text strings.Builder
		if err := asm.Write(t.Context(), &text, f.Module(), ir.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), assembler, "-disable-output")
		cmd.Stdin = strings.NewReader(text.String())
		if said, theirs := cmd.CombinedOutput(); (ours == nil) != (theirs == nil) {
			t.Errorf("seed %d: we say %v, and LLVM says %q", seed, ours, said)
		}
	}
	if refused < trials/4 || refused == trials {
		t.Errorf("%d of %d changes are refused", refused, trials)
	}
}
