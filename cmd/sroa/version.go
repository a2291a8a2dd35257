package main

import (
	"runtime"
	"runtime/debug"
)

// version describes this build. The go command records the commit when it builds from a clone, and
// otherwise the module's version, which is a tag or ends in the commit.
func version() string {
	text := "sroa"
	if info, ok := debug.ReadBuildInfo(); ok {
		text += " " + info.Main.Version
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				text += ", commit " + setting.Value
			}
		}
	}
	return text + ", " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
}
