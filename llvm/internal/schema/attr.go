package schema

import (
	"slices"
	"strings"
)

// An Attr describes an attribute that has a keyword.
type Attr struct {
	Name  string
	Arg   Arg
	Where Place
	Code  uint8 // its number in bitcode
}

// An Arg is the shape of an attribute's argument. The comments give the number that stands for
// it, which is the one LLVM 22 has in bitcode.
type Arg uint8

// The shapes of argument.
const (
	NoArg         Arg = iota
	AlignArg          // align 8, align(8), or align=8 in a group: bytes
	StackAlignArg     // alignstack(8), or alignstack=8 in a group: bytes
	BytesArg          // dereferenceable(8)
	AllocKindArg      // allockind("alloc,zeroed"): bits of AllocKinds
	AllocSizeArg      // allocsize(a, b): a<<32 | b, where a missing b is 0xffffffff
	CapturesArg       // captures(address, ret: provenance): other<<4 | ret, each bits of CaptureParts
	MemoryArg         // memory(read, argmem: write): two bits (read 1, write 2) at twice each of MemoryLocations
	FPClassArg        // nofpclass(nan inf): bits of FPClasses
	UWTableArg        // uwtable(sync) is 1; uwtable and uwtable(async) are 2
	VScaleArg         // vscale_range(a, b): a<<32 | b, where a missing b is a
	TypeArg           // byval(i32)
	RangeArg          // range(i8 0, 2)
	RangeListArg      // initializes((0, 4), (8, 12))
)

// A Place is a set of positions where an attribute may stand.
type Place uint8

// The positions.
const (
	OnFunc Place = 1 << iota
	OnParam
	OnReturn
	OnOldFunc // on a function in LLVM 15; later versions read it as part of memory(...)
)

// LookupAttr returns the attribute with the given keyword, or nil.
func LookupAttr(name string) *Attr {
	if i, ok := slices.BinarySearchFunc(Attrs[:], name, func(a Attr, name string) int { return strings.Compare(a.Name, name) }); ok {
		return &Attrs[i]
	}
	return nil
}

// Attrs lists the attributes of LLVM 15 to 22 by name.
var Attrs = [...]Attr{
	{"align", AlignArg, OnParam | OnReturn, 1},
	{"alignstack", StackAlignArg, OnFunc | OnParam | OnReturn, 25},
	{"allocalign", NoArg, OnParam, 80},
	{"allockind", AllocKindArg, OnFunc, 82},
	{"allocptr", NoArg, OnParam, 81},
	{"allocsize", AllocSizeArg, OnFunc, 51},
	{"alwaysinline", NoArg, OnFunc, 2},
	{"argmemonly", NoArg, OnOldFunc, 45},
	{"builtin", NoArg, OnFunc, 35},
	{"byref", TypeArg, OnParam, 69},
	{"byval", TypeArg, OnParam, 3},
	{"captures", CapturesArg, OnParam, 102},
	{"cold", NoArg, OnFunc, 36},
	{"convergent", NoArg, OnFunc, 43},
	{"coro_elide_safe", NoArg, OnFunc, 98},
	{"coro_only_destroy_when_complete", NoArg, OnFunc, 90},
	{"dead_on_return", NoArg, OnParam, 103},
	{"dead_on_unwind", NoArg, OnParam, 91},
	{"dereferenceable", BytesArg, OnParam | OnReturn, 41},
	{"dereferenceable_or_null", BytesArg, OnParam | OnReturn, 42},
	{"disable_sanitizer_instrumentation", NoArg, OnFunc, 78},
	{"elementtype", TypeArg, OnParam, 77},
	{"fn_ret_thunk_extern", NoArg, OnFunc, 84},
	{"hot", NoArg, OnFunc, 72},
	{"hybrid_patchable", NoArg, OnFunc, 95},
	{"immarg", NoArg, OnParam, 60},
	{"inaccessiblemem_or_argmemonly", NoArg, OnOldFunc, 50},
	{"inaccessiblememonly", NoArg, OnOldFunc, 49},
	{"inalloca", TypeArg, OnParam, 38},
	{"initializes", RangeListArg, OnParam, 94},
	{"inlinehint", NoArg, OnFunc, 4},
	{"inreg", NoArg, OnParam | OnReturn, 5},
	{"jumptable", NoArg, OnFunc, 40},
	{"memory", MemoryArg, OnFunc, 86},
	{"minsize", NoArg, OnFunc, 6},
	{"mustprogress", NoArg, OnFunc, 70},
	{"naked", NoArg, OnFunc, 7},
	{"nest", NoArg, OnParam, 8},
	{"noalias", NoArg, OnParam | OnReturn, 9},
	{"nobuiltin", NoArg, OnFunc, 10},
	{"nocallback", NoArg, OnFunc, 71},
	{"nocapture", NoArg, OnParam, 11},
	{"nocf_check", NoArg, OnFunc, 56},
	{"nocreateundeforpoison", NoArg, OnFunc, 105},
	{"nodivergencesource", NoArg, OnFunc, 100},
	{"noduplicate", NoArg, OnFunc, 12},
	{"noext", NoArg, OnParam | OnReturn, 99},
	{"nofpclass", FPClassArg, OnParam | OnReturn, 87},
	{"nofree", NoArg, OnFunc | OnParam, 62},
	{"noimplicitfloat", NoArg, OnFunc, 13},
	{"noinline", NoArg, OnFunc, 14},
	{"nomerge", NoArg, OnFunc, 66},
	{"nonlazybind", NoArg, OnFunc, 15},
	{"nonnull", NoArg, OnParam | OnReturn, 39},
	{"noprofile", NoArg, OnFunc, 73},
	{"norecurse", NoArg, OnFunc, 48},
	{"noredzone", NoArg, OnFunc, 16},
	{"noreturn", NoArg, OnFunc, 17},
	{"nosanitize_bounds", NoArg, OnFunc, 79},
	{"nosanitize_coverage", NoArg, OnFunc, 76},
	{"nosync", NoArg, OnFunc, 63},
	{"noundef", NoArg, OnParam | OnReturn, 68},
	{"nounwind", NoArg, OnFunc, 18},
	{"null_pointer_is_valid", NoArg, OnFunc, 67},
	{"optdebug", NoArg, OnFunc, 88},
	{"optforfuzzing", NoArg, OnFunc, 57},
	{"optnone", NoArg, OnFunc, 37},
	{"optsize", NoArg, OnFunc, 19},
	{"preallocated", TypeArg, OnFunc | OnParam, 65},
	{"presplitcoroutine", NoArg, OnFunc, 83},
	{"range", RangeArg, OnParam | OnReturn, 92},
	{"readnone", NoArg, OnParam | OnOldFunc, 20},
	{"readonly", NoArg, OnParam | OnOldFunc, 21},
	{"returned", NoArg, OnParam, 22},
	{"returns_twice", NoArg, OnFunc, 23},
	{"safestack", NoArg, OnFunc, 44},
	{"sanitize_address", NoArg, OnFunc, 30},
	{"sanitize_alloc_token", NoArg, OnFunc, 104},
	{"sanitize_hwaddress", NoArg, OnFunc, 55},
	{"sanitize_memory", NoArg, OnFunc, 32},
	{"sanitize_memtag", NoArg, OnFunc, 64},
	{"sanitize_numerical_stability", NoArg, OnFunc, 93},
	{"sanitize_realtime", NoArg, OnFunc, 96},
	{"sanitize_realtime_blocking", NoArg, OnFunc, 97},
	{"sanitize_thread", NoArg, OnFunc, 31},
	{"sanitize_type", NoArg, OnFunc, 101},
	{"shadowcallstack", NoArg, OnFunc, 58},
	{"signext", NoArg, OnParam | OnReturn, 24},
	{"skipprofile", NoArg, OnFunc, 85},
	{"speculatable", NoArg, OnFunc, 53},
	{"speculative_load_hardening", NoArg, OnFunc, 59},
	{"sret", TypeArg, OnParam, 29},
	{"ssp", NoArg, OnFunc, 26},
	{"sspreq", NoArg, OnFunc, 27},
	{"sspstrong", NoArg, OnFunc, 28},
	{"strictfp", NoArg, OnFunc, 54},
	{"swiftasync", NoArg, OnParam, 75},
	{"swifterror", NoArg, OnParam, 47},
	{"swiftself", NoArg, OnParam, 46},
	{"uwtable", UWTableArg, OnFunc, 33},
	{"vscale_range", VScaleArg, OnFunc, 74},
	{"willreturn", NoArg, OnFunc, 61},
	{"writable", NoArg, OnParam, 89},
	{"writeonly", NoArg, OnParam | OnOldFunc, 52},
	{"zeroext", NoArg, OnParam | OnReturn, 34},
}

// AllocKinds are the words of allockind.
var AllocKinds = Enum{What: "allockind", Members: []Member{
	{0x1, "alloc"}, {0x2, "realloc"}, {0x4, "free"}, {0x8, "uninitialized"}, {0x10, "zeroed"}, {0x20, "aligned"},
}}

// CaptureParts are the words of captures.
var CaptureParts = Enum{What: "capture component", Members: []Member{
	{0x0, "none"}, {0x1, "address_is_null"}, {0x3, "address"}, {0x4, "read_provenance"}, {0xc, "provenance"},
}}

// MemoryLocations are the kinds of memory that memory(...) can name. Number 3 is all other memory.
var MemoryLocations = Enum{What: "memory location", Members: []Member{
	{0, "argmem"}, {1, "inaccessiblemem"}, {2, "errnomem"}, {4, "target_mem0"}, {5, "target_mem1"},
}}

// FPClasses are the words of nofpclass.
var FPClasses = Enum{What: "floating-point class", Members: []Member{
	{0x1, "snan"}, {0x2, "qnan"}, {0x3, "nan"}, {0x4, "ninf"}, {0x8, "nnorm"}, {0x10, "nsub"}, {0x20, "nzero"},
	{0x40, "pzero"}, {0x60, "zero"}, {0x80, "psub"}, {0x90, "sub"}, {0x100, "pnorm"}, {0x108, "norm"},
	{0x200, "pinf"}, {0x204, "inf"}, {0x3ff, "all"},
}}
