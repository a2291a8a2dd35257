package bitcode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/sroa/sroa/internal/triple"
	"github.com/sroa/sroa/llvm/internal/bitstream"
)

const (
	wrapperMagic = "\xde\xc0\x17\x0b"
	wrapperSize  = 20 // magic, version, offset, size and processor
)

// unwrap removes the header that Apple's tools put around bitcode, and tells its length.
func unwrap(src []byte) (data []byte, header uint64) {
	if bytes.HasPrefix(src, []byte(wrapperMagic)) {
		if len(src) < wrapperSize {
			refuse("the bitcode is cut off in its wrapper header")
		}
		offset, size := uint64(binary.LittleEndian.Uint32(src[8:])), uint64(binary.LittleEndian.Uint32(src[12:]))
		if offset > uint64(len(src)) {
			refuse("the bitcode is cut off after its wrapper header")
		}
		src, header = src[offset:min(offset+size, uint64(len(src)))], offset
	}
	if !bytes.HasPrefix(src, []byte(magic)) {
		refuse("expected bitcode, which starts with BC")
	}
	return src, header
}

// flush writes the file, with the wrapper that LLVM adds for Apple's systems.
func flush(out io.Writer, file *bitstream.Writer, target triple.Triple) error {
	const alignment = 16
	b, size := bufio.NewWriterSize(out, min(file.Len()+2*wrapperSize, 256<<10)), file.Len()
	if size > math.MaxUint32 {
		return errors.New("cannot write bitcode: it would be over 4 GiB")
	}
	// A bufio.Writer keeps its first error for Flush.
	padding := 0
	if target.IsDarwin() || target.IsMachO() {
		header := []byte(wrapperMagic)
		for _, word := range [...]uint32{0, wrapperSize, uint32(size), processorOf(target.Arch)} {
			header = binary.LittleEndian.AppendUint32(header, word)
		}
		_, _ = b.Write(header)
		padding = -(wrapperSize + size) & (alignment - 1)
	}
	for bytes := range file.Parts() {
		_, _ = b.Write(bytes)
	}
	_, _ = b.Write(make([]byte, padding))
	return b.Flush()
}

// processorOf returns Mach-O's number for an architecture, as LLVM puts it in the wrapper.
func processorOf(arch string) uint32 {
	const x86, arm, powerPC, wide = 7, 12, 18, 1 << 24
	switch {
	case strings.HasPrefix(arch, "x86_64"):
		return x86 | wide
	case strings.HasSuffix(arch, "86"):
		return x86
	case arch == "powerpc64":
		return powerPC | wide
	case arch == "powerpc":
		return powerPC
	case strings.HasPrefix(arch, "thumb"), strings.HasPrefix(arch, "arm") && !strings.HasPrefix(arch, "arm64"):
		return arm
	}
	return math.MaxUint32
}
