package interp_test

import (
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/asm"
)

const declarations = `
declare void @observe(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
`

// run interprets a body that has a local %a of 8 bytes.
func run(t *testing.T, layout, body string, side interp.Side) (*interp.Trace, *interp.Fault) {
	t.Helper()
	text := "target datalayout = \"" + layout + "\"\ndefine void @f() {\n%a = alloca [8 x i8], align 4\n" + body + "\nret void\n}" + declarations
	m, err := asm.Parse(t.Context(), t.Name(), []byte(strings.ReplaceAll(text, "show(", "call void (...) @observe(")), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var trace interp.Trace
	return &trace, new(interp.Machine).Run(m.Lookup("f").Func(), 0, side, &trace)
}

func TestValues(t *testing.T) {
	const copyMixed = `%b = alloca [2 x i8]  store <2 x i8> <i8 1, i8 poison>, ptr %b, align 1
		call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 2, i1 false)  %x = load i8, ptr %a  show(i8 %x)`
	for _, c := range []struct {
		name, layout, body, want string
		side                     interp.Side
	}{
		{name: "little-endian", body: `store i32 258, ptr %a  %x = load i8, ptr %a  show(i8 %x)`, want: "02"},
		{name: "big-endian", layout: "E", body: `store i16 258, ptr %a  %x = load i8, ptr %a  show(i8 %x)`, want: "01"},
		{name: "undef per byte", body: `store i8 5, ptr %a  %x = load i16, ptr %a  show(i16 %x)`, want: "05 uu"},
		{name: "undef per bit", body: `%x = and i16 undef, 240  %y = or i16 %x, 1  %z = shl i16 %y, 4  show(i16 %z)`, want: "10 0u"},
		{name: "poison per value", body: `store i8 poison, ptr %a  %x = load i16, ptr %a  %y = and i16 %x, 0  show(i16 %y)`, want: "pp pp"},
		{name: "poison per lane", body: `store i8 poison, ptr %a  %x = load <2 x i8>, ptr %a  show(<2 x i8> %x)`, want: "pp uu"},
		{name: "odd width", body: `store i32 0, ptr %a  store i12 -1, ptr %a  %x = load i32, ptr %a  show(i32 %x)`, want: "ff uf 00 00"},
		{name: "packed lanes", layout: "E", body: `%x = bitcast <2 x i4> <i4 1, i4 2> to i8  show(i8 %x)`, want: "12"},
		{name: "packed poison", body: `store <2 x i4> <i4 1, i4 poison>, ptr %a  %x = load <2 x i4>, ptr %a  %y = load i8, ptr %a  show(<2 x i4> %x, i8 %y)`, want: "p1 pp"},
		{name: "padding", body: `store i32 poison, ptr %a  store {i8, i16} {i8 1, i16 2}, ptr %a  %x = load i32, ptr %a  show(i32 %x)`, want: "01 uu 02 00"},
		{name: "wide", body: `%x = mul i136 1208925819614629174706176, -3  %y = ashr i136 %x, 72  %z = trunc i136 %y to i32  show(i32 %z)`, want: "00 fd ff ff"},
		{name: "very wide", body: `%x = shl i520 -2, 500  %y = and i520 %x, -4294967296  %z = lshr i520 %y, 496  %w = trunc i520 %z to i32  show(i32 %w)`, want: "e0 ff ff 00"},
		{name: "flags", body: `%x = add nsw i8 127, 1  %y = add nuw i8 127, 1  %z = or disjoint i8 undef, 1  show(i8 %x, i8 %y, i8 %z)`, want: "pp 80 pp"},
		{name: "out of bounds", body: `%p = getelementptr inbounds i8, ptr %a, i32 9  %x = icmp eq ptr %p, %a  show(i1 %x)`, want: "pp"},
		{name: "new life", body: `call void @llvm.lifetime.start.p0(ptr %a)  store i8 poison, ptr %a
			call void @llvm.lifetime.start.p0(ptr %a)  %x = load i8, ptr %a  show(i8 %x)`, want: "uu"},
		{name: "address as integer", body: `%b = alloca i8  store i8 7, ptr %b  store ptr %b, ptr %a, align 4  %n = load i64, ptr %a
			%p = inttoptr i64 %n to ptr  %x = load i8, ptr %p  %low = load i8, ptr %a  show(i8 %x, i8 %low)`, want: "07 uu"},
		{name: "an input's copy spreads poison", body: copyMixed, want: "pp"},
		{name: "an output's copy does not", body: copyMixed, side: interp.Output, want: "01"},
		{name: "freeze", body: `%x = freeze i64 poison  %y = icmp ne i64 %x, 0  %z = zext i1 %y to i8  show(i8 %z)`, side: interp.Output, want: "01"},
	} {
		t.Run(c.name, func(t *testing.T) {
			trace, fault := run(t, c.layout, c.body, c.side)
			if want := "observe " + c.want + "\nret"; fault != nil || trace.String() != want {
				t.Errorf("got %q and fault %v, want %q", trace, fault, want)
			}
		})
	}
}

func TestUndefinedBehaviour(t *testing.T) {
	for body, want := range map[string]string{
		`%p = getelementptr i8, ptr %a, i32 7  store i16 0, ptr %p, align 1`:                                      "out of bounds",
		`store i64 0, ptr %a, align 8`:                                                                            "alignment",
		`%c = load i1, ptr %a  br i1 %c, label %x, label %x  x:`:                                                  "undef or poison",
		`%x = load i8, ptr %a, !noundef !{}`:                                                                      "noundef",
		`call void @llvm.lifetime.end.p0(ptr %a)  store i8 0, ptr %a`:                                             "dead",
		`br label %x  x: br label %x  y:`:                                                                         "does not end",
		`%p = getelementptr i8, ptr %a, i32 1  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 2, i1 false)`: "overlap",
	} {
		if _, fault := run(t, "", body, interp.Input); fault == nil || fault.Unsupported || !strings.Contains(fault.Msg, want) {
			t.Errorf("%s: got %v, want %q", body, fault, want)
		}
	}
}

func TestRefinement(t *testing.T) {
	// Each is refined by itself and by those after it, and by no other.
	chain := []string{"show(i8 poison)", "show(i8 undef)", "%x = and i8 undef, 3  show(i8 %x)", "show(i8 2)"}
	for i, input := range chain {
		for j, output := range chain {
			want, _ := run(t, "", input, interp.Input)
			got, _ := run(t, "", output, interp.Output)
			if err := got.Refines(want); (err == nil) != (j >= i) {
				t.Errorf("%s to %s: %v", input, output, err)
			}
		}
	}
	want, _ := run(t, "", "store volatile i8 2, ptr %a", interp.Input)
	for _, output := range []string{"store i8 2, ptr %a", "store volatile i8 3, ptr %a", "store volatile i16 2, ptr %a"} {
		if got, _ := run(t, "", output, interp.Output); got.Refines(want) == nil {
			t.Errorf("%s passes for a volatile store of i8 2", output)
		}
	}
}
