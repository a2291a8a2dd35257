package asm

import (
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// Before LLVM 7, memcpy, memmove and memset took their alignment as a fourth argument. Hand-written
// tests still have that form, which no later LLVM writes, so it is read as the current one:
//
//	call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i32 4, i1 false)
//	call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 8, i1 false)

const oldAlignParam = 3

// withoutAlignParam returns the current signature of such a function, or else nil.
func (p *parser) withoutAlignParam(name string, signature *ir.Type) *ir.Type {
	params := signature.Params()
	if len(params) != 5 || params[oldAlignParam] != p.i32 || params[4] != p.i1 || signature.IsVariadic() ||
		!strings.HasPrefix(name, "llvm.memcpy.p") && !strings.HasPrefix(name, "llvm.memmove.p") && !strings.HasPrefix(name, "llvm.memset.p") {
		return nil
	}
	return p.m.Signature(signature.Result(), dropAlignParam(slices.Clone(params))...)
}

func dropAlignParam[T any](list []T) []T { return slices.Delete(list, oldAlignParam, oldAlignParam+1) }

// upgradeCall changes the arguments that have just been read, if they are of the old form.
func (p *parser) upgradeCall(intrinsic string) {
	info := &p.call
	signature := p.withoutAlignParam(intrinsic, info.Signature)
	if signature == nil {
		return
	}
	if align, _ := p.valueStack[oldAlignParam].Uint(); align != 0 && align&(align-1) == 0 {
		for n, set := range info.ArgAttrs[:2] {
			if signature.Params()[n].IsPointer() {
				others := slices.DeleteFunc(slices.Clone(set.All()), func(a ir.Attr) bool { return a.Name == "align" })
				info.ArgAttrs[n] = p.m.AttrSet(append(others, ir.Attr{Name: "align", Int: align})...)
			}
		}
	}
	info.Signature, info.NumArgs = signature, info.NumArgs-1
	info.ArgAttrs, p.valueStack = dropAlignParam(info.ArgAttrs), dropAlignParam(p.valueStack)
}
