package bitcode

import (
	"math"
	"strings"
	"sync"

	"github.com/sroa/sroa/llvm/internal/schema"
)

// A nodeLayout says how the record of a specialised node lists its fields. The first number of
// every record has the bit for distinct, and above it marks that tell forms of the record apart.
type nodeLayout struct {
	code     uint64
	kind     string
	marks    uint64 // that every LLVM we read sets
	sizeMark uint64 // set if sizes and offsets are metadata, as they may be from LLVM 21
	flag     string // the field held by the second bit
	// fields are the rest of the record, with "-" for a number that is no field. Those after "|"
	// are newer than LLVM 15 or optional, and are only written where they are needed.
	fields string

	schema  *schema.Node
	slots   []int // in schema.Fields, or -1
	minimum int   // of slots
}

// maxFields bounds the fields of a node.
const maxFields = 32

var nodeLayouts = [...]nodeLayout{
	{code: mdLocation, kind: "DILocation", fields: "line column scope inlinedAt isImplicitCode | atomGroup atomRank"},
	{code: 28, kind: "DILocalVariable", marks: 2, fields: "scope name file line type arg flags align annotations"},
	{code: 17, kind: "DIDerivedType", sizeMark: 2, fields: "tag name file line scope baseType size align offset flags extraData " +
		"dwarfAddressSpace annotations | ptrAuthKey"},
	{code: 21, kind: "DISubprogram", marks: 6, fields: "scope name linkageName file line type scopeLine containingType spFlags " +
		"virtualIndex flags unit templateParams declaration retainedNodes thisAdjustment thrownTypes annotations targetFuncName | keyInstructions"},
	{code: 22, kind: "DILexicalBlock", fields: "scope file line column"},
	{code: 19, kind: "DISubroutineType", marks: 2, fields: "flags types cc"},
	{code: 18, kind: "DICompositeType", marks: 2, sizeMark: 4, fields: "tag name file line scope baseType size align offset flags " +
		"elements runtimeLang vtableHolder templateParams identifier discriminator dataLocation associated allocated rank annotations | " +
		"num_extra_inhabitants specification enumKind bitStride"},
	{code: 25, kind: "DITemplateTypeParameter", fields: "name type defaulted"},
	{code: 26, kind: "DITemplateValueParameter", fields: "tag name type defaulted value"},
	{code: 47, kind: "DIAssignID"},
	{code: 14, kind: "DIEnumerator", marks: 4, flag: "isUnsigned", fields: "- name"}, // the width; the value follows
	{code: 31, kind: "DIImportedEntity", fields: "tag scope entity line name file elements"},
	{code: 37, kind: "DIGlobalVariableExpression", fields: "var expr"},
	{code: 27, kind: "DIGlobalVariable", marks: 4, fields: "scope name linkageName file line type isLocal isDefinition declaration " +
		"templateParams align annotations"},
	{code: 13, kind: "DISubrange", marks: 4, fields: "count lowerBound upperBound stride"},
	{code: 23, kind: "DILexicalBlockFile", fields: "scope file discriminator"},
	{code: 24, kind: "DINamespace", flag: "exportSymbols", fields: "scope name"},
	{code: 15, kind: "DIBasicType", sizeMark: 2, fields: "tag name size align encoding flags | num_extra_inhabitants dataSize"},
	{code: 16, kind: "DIFile", fields: "filename directory checksumkind checksum | source"},
	{code: 40, kind: "DILabel", flag: "isArtificial", fields: "scope name file line | column coroSuspendIdx"},
	{code: 20, kind: "DICompileUnit", fields: "language file producer isOptimized flags runtimeVersion splitDebugFilename emissionKind " +
		"enums retainedTypes - globals imports dwoId macros splitDebugInlining debugInfoForProfiling nameTableKind rangesBaseAddress " +
		"sysroot sdk | sourceLanguageVersion"},
	{code: 33, kind: "DIMacro", fields: "type line name value"},
	{code: 34, kind: "DIMacroFile", fields: "type line file nodes"},
	{code: 32, kind: "DIModule", fields: "file scope name configMacros includePath apinotes line isDecl"},
	{code: 30, kind: "DIObjCProperty", fields: "name file line setter getter attributes type"},
	{code: 44, kind: "DICommonBlock", fields: "scope declaration name file line"},
	{code: 41, kind: "DIStringType", sizeMark: 2, fields: "tag name stringLength stringLengthExpression stringLocationExpression size align encoding"},
	{code: 45, kind: "DIGenericSubrange", fields: "count lowerBound upperBound stride"},
	{code: 48, kind: "DISubrangeType", sizeMark: 2, fields: "name file line scope size align flags baseType lowerBound upperBound stride bias"},
	{code: 49, kind: "DIFixedPointType", sizeMark: 2, fields: "tag name size align encoding flags kind factor"}, // a fraction follows
	{code: 12, kind: "GenericDINode", fields: "tag - header"},                                                   // the operands follow
}

var (
	layoutsOnce   sync.Once
	layoutsByCode [50]*nodeLayout
)

func prepareLayouts() {
	for i := range nodeLayouts {
		l := &nodeLayouts[i]
		l.schema, layoutsByCode[l.code] = schema.LookupNode(l.kind), l
		old, newer, _ := strings.Cut(l.fields, "|")
		l.minimum = len(strings.Fields(old))
		for _, name := range strings.Fields(old + newer) {
			l.slots = append(l.slots, l.schema.Index(name))
		}
	}
}

// layoutOf returns the layout of the records with a code, or nil.
func layoutOf(code uint64) *nodeLayout {
	if code >= uint64(len(layoutsByCode)) {
		return nil
	}
	layoutsOnce.Do(prepareLayouts)
	return layoutsByCode[code]
}

// layoutNamed returns the layout of a kind of node, or nil.
func layoutNamed(kind string) *nodeLayout {
	for i := range nodeLayouts {
		if nodeLayouts[i].kind == kind {
			return layoutOf(nodeLayouts[i].code)
		}
	}
	return nil
}

// absent returns the number that stands for no value in a field.
func absent(f *schema.Field) uint64 {
	if f.Rules&schema.Optional != 0 {
		switch f.Name {
		case "enumKind":
			return math.MaxUint32
		case "coroSuspendIdx":
			return math.MaxUint64
		}
	}
	return f.Default
}

// versionedLanguage marks the language of a compile unit as a sourceLanguageName.
const versionedLanguage = 1 << 63

// ptrAuthFields are packed into the number of the first.
var ptrAuthFields = [...]struct {
	name         string
	shift, width uint
}{
	{"ptrAuthKey", 0, 4}, {"ptrAuthIsAddressDiscriminated", 4, 1}, {"ptrAuthExtraDiscriminator", 5, 16},
	{"ptrAuthIsaPointer", 21, 1}, {"ptrAuthAuthenticatesNullValues", 22, 1},
}

const (
	expressionVersion = 3
	rationalKind      = 2    // the DIFixedPointType that has a numerator and a denominator
	signedFixed       = 0x0d // DW_ATE_signed_fixed
)
