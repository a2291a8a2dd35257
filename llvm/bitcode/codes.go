package bitcode

// The numbers of blocks and records are part of the file format.

// Blocks.
const (
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockNames          = 14
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStrings        = 23
	blockSyncScopes     = 26
)

// Records of the small blocks.
const (
	identProducer = 1
	identEpoch    = 2
	attrListEntry = 2
	attrGroup     = 3
	nameOfValue   = 1
	nameOfBlock   = 2
	stringsBlob   = 1
	listedName    = 1 // a bundle tag or a synchronisation scope
)

// Records of the module block.
const (
	moduleVersion  = 1
	moduleTriple   = 2
	moduleLayout   = 3
	moduleAsm      = 4
	moduleSection  = 5
	moduleVariable = 7
	moduleFunction = 8
	moduleGC       = 11
	moduleComdat   = 12
	moduleAlias    = 14
	moduleSource   = 16
	moduleIFunc    = 18
)

// Records of the type table.
const (
	typeCount        = 1
	typeVoid         = 2
	typeFloat        = 3
	typeDouble       = 4
	typeLabel        = 5
	typeOpaque       = 6
	typeInteger      = 7
	typeTypedPointer = 8
	typeHalf         = 10
	typeArray        = 11
	typeVector       = 12
	typeFP80         = 13
	typeFP128        = 14
	typePPCFP128     = 15
	typeMetadata     = 16
	typeMMX          = 17
	typeStruct       = 18
	typeName         = 19
	typeNamedStruct  = 20
	typeFunction     = 21
	typeToken        = 22
	typeBFloat       = 23
	typeAMX          = 24
	typePointer      = 25
	typeTarget       = 26
)

// The forms of an attribute in a group.
const (
	attrFlag      = 0
	attrInt       = 1
	attrKey       = 3
	attrKeyValue  = 4
	attrType      = 6
	attrRange     = 7
	attrRangeList = 8
)

// Records of a constants block.
const (
	constSetType        = 1
	constNull           = 2
	constUndef          = 3
	constInt            = 4
	constWideInt        = 5
	constFloat          = 6
	constAggregate      = 7
	constString         = 8
	constCString        = 9
	constBinary         = 10
	constCast           = 11
	constPlainGEP       = 12
	constSelect         = 13
	constExtractElement = 14
	constInsertElement  = 15
	constShuffle        = 16
	constCompare        = 17
	constResizeShuffle  = 19
	constInboundsGEP    = 20
	constBlockAddress   = 21
	constData           = 22
	constIndexRangeGEP  = 24
	constUnary          = 25
	constPoison         = 26
	constDSOLocal       = 27
	constNoCFI          = 29
	constInlineAsm      = 30
	constRangeGEP       = 31
	constGEP            = 32
	constPtrAuth        = 33
	constPtrAuthSymbol  = 34
)

// Records of a metadata block. Those of the specialised nodes are in layouts.
const (
	mdValue         = 2
	mdTuple         = 3
	mdName          = 4
	mdDistinctTuple = 5
	mdKind          = 6
	mdLocation      = 7
	mdNamed         = 10
	mdAttachment    = 11
	mdExpression    = 29
	mdStrings       = 35
	mdGlobal        = 36
	mdIndexOffset   = 38
	mdIndex         = 39
	mdArgList       = 46
)

// Records of a function block.
const (
	funcBlocks            = 1
	funcBinary            = 2
	funcCast              = 3
	funcExtractElement    = 6
	funcInsertElement     = 7
	funcShuffle           = 8
	funcRet               = 10
	funcBr                = 11
	funcSwitch            = 12
	funcInvoke            = 13
	funcUnreachable       = 15
	funcPhi               = 16
	funcAlloca            = 19
	funcLoad              = 20
	funcVAArg             = 23
	funcExtractValue      = 26
	funcInsertValue       = 27
	funcCompare           = 28
	funcSelect            = 29
	funcIndirectBr        = 31
	funcLocationAgain     = 33
	funcCall              = 34
	funcLocation          = 35
	funcFence             = 36
	funcResume            = 39
	funcLoadAtomic        = 41
	funcGEP               = 43
	funcStore             = 44
	funcStoreAtomic       = 45
	funcCmpXchg           = 46
	funcLandingPad        = 47
	funcCleanupRet        = 48
	funcCatchRet          = 49
	funcCatchPad          = 50
	funcCleanupPad        = 51
	funcCatchSwitch       = 52
	funcBundle            = 55
	funcUnary             = 56
	funcCallBr            = 57
	funcFreeze            = 58
	funcAtomicRMW         = 59
	funcBlockAddressUsers = 60
	funcDebugValue        = 61
	funcDebugDeclare      = 62
	funcDebugAssign       = 63
	funcDebugSimpleValue  = 64
	funcDebugLabel        = 65
	funcDebugDeclareValue = 66
)
