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
	Rank  uint8 // LLVM prints a set by rising rank, and string attributes after these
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
	{"align", AlignArg, OnParam | OnReturn, 1, 88},
	{"alignstack", StackAlignArg, OnFunc | OnParam | OnReturn, 25, 96},
	{"allocalign", NoArg, OnParam, 80, 0},
	{"allockind", AllocKindArg, OnFunc, 82, 89},
	{"allocptr", NoArg, OnParam, 81, 1},
	{"allocsize", AllocSizeArg, OnFunc, 51, 90},
	{"alwaysinline", NoArg, OnFunc, 2, 2},
	{"argmemonly", NoArg, OnOldFunc, 45, 2},
	{"builtin", NoArg, OnFunc, 35, 3},
	{"byref", TypeArg, OnParam, 69, 82},
	{"byval", TypeArg, OnParam, 3, 83},
	{"captures", CapturesArg, OnParam, 102, 91},
	{"cold", NoArg, OnFunc, 36, 4},
	{"convergent", NoArg, OnFunc, 43, 5},
	{"coro_elide_safe", NoArg, OnFunc, 98, 7},
	{"coro_only_destroy_when_complete", NoArg, OnFunc, 90, 6},
	{"dead_on_return", NoArg, OnParam, 103, 8},
	{"dead_on_unwind", NoArg, OnParam, 91, 9},
	{"dereferenceable", BytesArg, OnParam | OnReturn, 41, 92},
	{"dereferenceable_or_null", BytesArg, OnParam | OnReturn, 42, 93},
	{"disable_sanitizer_instrumentation", NoArg, OnFunc, 78, 10},
	{"elementtype", TypeArg, OnParam, 77, 84},
	{"fn_ret_thunk_extern", NoArg, OnFunc, 84, 11},
	{"hot", NoArg, OnFunc, 72, 12},
	{"hybrid_patchable", NoArg, OnFunc, 95, 13},
	{"immarg", NoArg, OnParam, 60, 14},
	{"inaccessiblemem_or_argmemonly", NoArg, OnOldFunc, 50, 15},
	{"inaccessiblememonly", NoArg, OnOldFunc, 49, 15},
	{"inalloca", TypeArg, OnParam, 38, 85},
	{"initializes", RangeListArg, OnParam, 94, 100},
	{"inlinehint", NoArg, OnFunc, 4, 16},
	{"inreg", NoArg, OnParam | OnReturn, 5, 15},
	{"jumptable", NoArg, OnFunc, 40, 17},
	{"memory", MemoryArg, OnFunc, 86, 94},
	{"minsize", NoArg, OnFunc, 6, 18},
	{"mustprogress", NoArg, OnFunc, 70, 19},
	{"naked", NoArg, OnFunc, 7, 20},
	{"nest", NoArg, OnParam, 8, 21},
	{"noalias", NoArg, OnParam | OnReturn, 9, 22},
	{"nobuiltin", NoArg, OnFunc, 10, 23},
	{"nocallback", NoArg, OnFunc, 71, 24},
	{"nocapture", NoArg, OnParam, 11, 24},
	{"nocf_check", NoArg, OnFunc, 56, 25},
	{"nocreateundeforpoison", NoArg, OnFunc, 105, 26},
	{"nodivergencesource", NoArg, OnFunc, 100, 27},
	{"noduplicate", NoArg, OnFunc, 12, 28},
	{"noext", NoArg, OnParam | OnReturn, 99, 29},
	{"nofpclass", FPClassArg, OnParam | OnReturn, 87, 95},
	{"nofree", NoArg, OnFunc | OnParam, 62, 30},
	{"noimplicitfloat", NoArg, OnFunc, 13, 31},
	{"noinline", NoArg, OnFunc, 14, 32},
	{"nomerge", NoArg, OnFunc, 66, 33},
	{"nonlazybind", NoArg, OnFunc, 15, 43},
	{"nonnull", NoArg, OnParam | OnReturn, 39, 44},
	{"noprofile", NoArg, OnFunc, 73, 34},
	{"norecurse", NoArg, OnFunc, 48, 35},
	{"noredzone", NoArg, OnFunc, 16, 36},
	{"noreturn", NoArg, OnFunc, 17, 37},
	{"nosanitize_bounds", NoArg, OnFunc, 79, 38},
	{"nosanitize_coverage", NoArg, OnFunc, 76, 39},
	{"nosync", NoArg, OnFunc, 63, 40},
	{"noundef", NoArg, OnParam | OnReturn, 68, 41},
	{"nounwind", NoArg, OnFunc, 18, 42},
	{"null_pointer_is_valid", NoArg, OnFunc, 67, 45},
	{"optdebug", NoArg, OnFunc, 88, 47},
	{"optforfuzzing", NoArg, OnFunc, 57, 46},
	{"optnone", NoArg, OnFunc, 37, 49},
	{"optsize", NoArg, OnFunc, 19, 48},
	{"preallocated", TypeArg, OnFunc | OnParam, 65, 86},
	{"presplitcoroutine", NoArg, OnFunc, 83, 50},
	{"range", RangeArg, OnParam | OnReturn, 92, 99},
	{"readnone", NoArg, OnParam | OnOldFunc, 20, 51},
	{"readonly", NoArg, OnParam | OnOldFunc, 21, 52},
	{"returned", NoArg, OnParam, 22, 53},
	{"returns_twice", NoArg, OnFunc, 23, 54},
	{"safestack", NoArg, OnFunc, 44, 56},
	{"sanitize_address", NoArg, OnFunc, 30, 57},
	{"sanitize_alloc_token", NoArg, OnFunc, 104, 58},
	{"sanitize_hwaddress", NoArg, OnFunc, 55, 59},
	{"sanitize_memory", NoArg, OnFunc, 32, 61},
	{"sanitize_memtag", NoArg, OnFunc, 64, 60},
	{"sanitize_numerical_stability", NoArg, OnFunc, 93, 62},
	{"sanitize_realtime", NoArg, OnFunc, 96, 63},
	{"sanitize_realtime_blocking", NoArg, OnFunc, 97, 64},
	{"sanitize_thread", NoArg, OnFunc, 31, 65},
	{"sanitize_type", NoArg, OnFunc, 101, 66},
	{"shadowcallstack", NoArg, OnFunc, 58, 67},
	{"signext", NoArg, OnParam | OnReturn, 24, 55},
	{"skipprofile", NoArg, OnFunc, 85, 68},
	{"speculatable", NoArg, OnFunc, 53, 69},
	{"speculative_load_hardening", NoArg, OnFunc, 59, 70},
	{"sret", TypeArg, OnParam, 29, 87},
	{"ssp", NoArg, OnFunc, 26, 71},
	{"sspreq", NoArg, OnFunc, 27, 72},
	{"sspstrong", NoArg, OnFunc, 28, 73},
	{"strictfp", NoArg, OnFunc, 54, 74},
	{"swiftasync", NoArg, OnParam, 75, 75},
	{"swifterror", NoArg, OnParam, 47, 76},
	{"swiftself", NoArg, OnParam, 46, 77},
	{"uwtable", UWTableArg, OnFunc, 33, 97},
	{"vscale_range", VScaleArg, OnFunc, 74, 98},
	{"willreturn", NoArg, OnFunc, 61, 78},
	{"writable", NoArg, OnParam, 89, 79},
	{"writeonly", NoArg, OnParam | OnOldFunc, 52, 80},
	{"zeroext", NoArg, OnParam | OnReturn, 34, 81},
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
