package schema

import (
	"cmp"
	"iter"
	"slices"
)

// An Enum is a set of named numbers.
type Enum struct {
	What    string   // the name of the set in messages
	Members []Member // by rising value
	// Renamed are the values whose name depends on the version of LLVM. Each name is read, but Name
	// gives none, since only the number suits every version.
	Renamed []Member
}

// A Member is one name of an Enum.
type Member struct {
	Value uint64
	Name  string
}

// Name returns the name of v, or "" if it has none.
func (e *Enum) Name(v uint64) string {
	if i, ok := slices.BinarySearchFunc(e.Members, v, func(m Member, v uint64) int { return cmp.Compare(m.Value, v) }); ok {
		return e.Members[i].Name
	}
	return ""
}

// Value returns the number that name stands for.
func (e *Enum) Value(name string) (uint64, bool) {
	for _, members := range [...][]Member{e.Members, e.Renamed} {
		for i := range members {
			if members[i].Name == name {
				return members[i].Value, true
			}
		}
	}
	return 0, false
}

// Split yields the members of a set of flags that make up v, in the order LLVM prints them.
// Bits that have no name come last, as one member whose name is "".
func (e *Enum) Split(v uint64) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		take := func(bits uint64) bool {
			name := e.Name(bits)
			if bits == 0 || name == "" {
				return true
			}
			v &^= bits
			return yield(Member{bits, name})
		}
		if e == &diFlags {
			const access, inheritance, indirectVirtualBase = 3, 3 << 16, 1<<2 | 1<<5
			if !take(v&access) || !take(v&inheritance) || v&indirectVirtualBase == indirectVirtualBase && !take(indirectVirtualBase) {
				return
			}
		}
		for rest := v; rest != 0; rest &= rest - 1 {
			if !take(rest & -rest) {
				return
			}
		}
		if v != 0 {
			yield(Member{Value: v})
		}
	}
}

// Operands returns how many elements follow the operator op in a DIExpression.
func Operands(op uint64) int {
	switch op {
	case 0x92, 0x1000, 0x1001, 0x1006, 0x1007: // bregx, fragment, convert, extract_bits
		return 2
	case 0x10, 0x11, 0x23, 0x90, 0x94, 0x1002, 0x1003, 0x1005: // constu, consts, plus_uconst, regx, deref_size, tag_offset, entry_value, arg
		return 1
	}
	if 0x70 <= op && op <= 0x8f { // breg0 to breg31
		return 1
	}
	return 0
}

// diFlags are the bits of a "flags" field.
var diFlags = Enum{What: "debug info flag", Members: []Member{
	{0x0, "DIFlagZero"}, {0x1, "DIFlagPrivate"}, {0x2, "DIFlagProtected"}, {0x3, "DIFlagPublic"},
	{0x4, "DIFlagFwdDecl"}, {0x8, "DIFlagAppleBlock"}, {0x10, "DIFlagReservedBit4"}, {0x20, "DIFlagVirtual"},
	{0x24, "DIFlagIndirectVirtualBase"}, {0x40, "DIFlagArtificial"}, {0x80, "DIFlagExplicit"},
	{0x100, "DIFlagPrototyped"}, {0x200, "DIFlagObjcClassComplete"}, {0x400, "DIFlagObjectPointer"},
	{0x800, "DIFlagVector"}, {0x1000, "DIFlagStaticMember"}, {0x2000, "DIFlagLValueReference"},
	{0x4000, "DIFlagRValueReference"}, {0x8000, "DIFlagExportSymbols"}, {0x10000, "DIFlagSingleInheritance"},
	{0x20000, "DIFlagMultipleInheritance"}, {0x30000, "DIFlagVirtualInheritance"},
	{0x40000, "DIFlagIntroducedVirtual"}, {0x80000, "DIFlagBitField"}, {0x100000, "DIFlagNoReturn"},
	{0x400000, "DIFlagTypePassByValue"}, {0x800000, "DIFlagTypePassByReference"}, {0x1000000, "DIFlagEnumClass"},
	{0x2000000, "DIFlagThunk"}, {0x4000000, "DIFlagNonTrivial"}, {0x8000000, "DIFlagBigEndian"},
	{0x10000000, "DIFlagLittleEndian"}, {0x20000000, "DIFlagAllCallsDescribed"},
	{0x40000000, "DIFlagNameIsSimplified"},
}}

// spFlags are the bits of a subprogram's "spFlags" field.
var spFlags = Enum{What: "subprogram debug info flag", Members: []Member{
	{0x0, "DISPFlagZero"}, {0x1, "DISPFlagVirtual"}, {0x2, "DISPFlagPureVirtual"}, {0x4, "DISPFlagLocalToUnit"},
	{0x8, "DISPFlagDefinition"}, {0x10, "DISPFlagOptimized"}, {0x20, "DISPFlagPure"}, {0x40, "DISPFlagElemental"},
	{0x80, "DISPFlagRecursive"}, {0x100, "DISPFlagMainSubprogram"}, {0x200, "DISPFlagDeleted"},
	{0x800, "DISPFlagObjCDirect"},
}}

// emissionKinds say how much debug info a compile unit asks for.
var emissionKinds = Enum{What: "emission kind", Members: []Member{
	{0, "NoDebug"}, {1, "FullDebug"}, {2, "LineTablesOnly"}, {3, "DebugDirectivesOnly"},
}}

// nameTableKinds are the accelerator tables of a compile unit.
var nameTableKinds = Enum{What: "nameTable kind", Members: []Member{
	{0, "Default"}, {1, "GNU"}, {2, "None"}, {3, "Apple"},
}}

// checksumKinds are the hashes of a source file.
var checksumKinds = Enum{What: "checksum kind", Members: []Member{
	{1, "CSK_MD5"}, {2, "CSK_SHA1"}, {3, "CSK_SHA256"},
}}

// fixedPointKinds say how a fixed-point type is scaled.
var fixedPointKinds = Enum{What: "fixed-point kind", Members: []Member{
	{0, "Binary"}, {1, "Decimal"}, {2, "Rational"},
}}

// CallingConvs are the calling conventions that have a keyword; the others, up to 1023, are "cc N".
// A bare "riscv_vls_cc" means riscv_vls_cc(128).
var CallingConvs = Enum{What: "calling convention", Members: []Member{
	{0, "ccc"}, {8, "fastcc"}, {9, "coldcc"}, {10, "ghccc"}, {13, "anyregcc"}, {14, "preserve_mostcc"},
	{15, "preserve_allcc"}, {16, "swiftcc"}, {17, "cxx_fast_tlscc"}, {18, "tailcc"}, {19, "cfguard_checkcc"},
	{20, "swifttailcc"}, {21, "preserve_nonecc"}, {64, "x86_stdcallcc"}, {65, "x86_fastcallcc"}, {66, "arm_apcscc"},
	{67, "arm_aapcscc"}, {68, "arm_aapcs_vfpcc"}, {69, "msp430_intrcc"}, {70, "x86_thiscallcc"}, {71, "ptx_kernel"},
	{72, "ptx_device"}, {75, "spir_func"}, {76, "spir_kernel"}, {77, "intel_ocl_bicc"}, {78, "x86_64_sysvcc"},
	{79, "win64cc"}, {80, "x86_vectorcallcc"}, {81, "hhvmcc"}, {82, "hhvm_ccc"}, {83, "x86_intrcc"},
	{84, "avr_intrcc"}, {85, "avr_signalcc"}, {87, "amdgpu_vs"}, {88, "amdgpu_gs"}, {89, "amdgpu_ps"},
	{90, "amdgpu_cs"}, {91, "amdgpu_kernel"}, {92, "x86_regcallcc"}, {93, "amdgpu_hs"}, {95, "amdgpu_ls"},
	{96, "amdgpu_es"}, {97, "aarch64_vector_pcs"}, {98, "aarch64_sve_vector_pcs"}, {100, "amdgpu_gfx"},
	{102, "aarch64_sme_preservemost_from_x0"}, {103, "aarch64_sme_preservemost_from_x2"}, {104, "amdgpu_cs_chain"},
	{105, "amdgpu_cs_chain_preserve"}, {106, "m68k_rtdcc"}, {107, "graalcc"}, {110, "riscv_vector_cc"},
	{111, "aarch64_sme_preservemost_from_x1"}, {112, "riscv_vls_cc(32)"}, {113, "riscv_vls_cc(64)"},
	{114, "riscv_vls_cc(128)"}, {115, "riscv_vls_cc(256)"}, {116, "riscv_vls_cc(512)"}, {117, "riscv_vls_cc(1024)"},
	{118, "riscv_vls_cc(2048)"}, {119, "riscv_vls_cc(4096)"}, {120, "riscv_vls_cc(8192)"},
	{121, "riscv_vls_cc(16384)"}, {122, "riscv_vls_cc(32768)"}, {123, "riscv_vls_cc(65536)"},
	{124, "amdgpu_gfx_whole_wave"}, {125, "cheriot_compartmentcallcc"}, {126, "cheriot_compartmentcalleecc"},
	{127, "cheriot_librarycallcc"},
}}
