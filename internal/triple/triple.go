// Package triple splits target triples.
package triple

import (
	"slices"
	"strings"
)

// A Triple is the parts of "arch-vendor-system-environment".
type Triple struct{ Arch, Vendor, System, Environment string }

// Parse takes the parts by their place. LLVM does not normalise the triple of a module either, so
// to it the system of "x86_64-linux-gnu" is "gnu".
func Parse(text string) Triple {
	var parts [4]string
	copy(parts[:], strings.SplitN(text, "-", len(parts)))
	return Triple{parts[0], parts[1], parts[2], parts[3]}
}

// On reports whether the system begins with one of the names, as "macosx14.0" does with "macos".
func (t Triple) On(names ...string) bool { return beginsWith(t.System, names) }

// In is like On for the environment.
func (t Triple) In(names ...string) bool { return beginsWith(t.Environment, names) }

func beginsWith(part string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(part, name) })
}

// IsDarwin reports whether the system is one of Apple's.
func (t Triple) IsDarwin() bool {
	return t.On("darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "bridgeos", "driverkit")
}

// IsWindows reports whether the system is Windows.
func (t Triple) IsWindows() bool { return t.On("windows", "win32") }

// IsMachO reports whether object files are Mach-O.
func (t Triple) IsMachO() bool { return t.hasFormat("macho", t.IsDarwin()) }

// IsCOFF reports whether object files are COFF.
func (t Triple) IsCOFF() bool { return t.hasFormat("coff", t.IsWindows() || t.On("uefi")) }

// hasFormat reports whether the environment ends in a format, or names none and that is the usual one.
func (t Triple) hasFormat(format string, usual bool) bool {
	for _, named := range [...]string{"coff", "elf", "macho"} {
		if strings.HasSuffix(t.Environment, named) {
			return named == format
		}
	}
	return usual
}
