// Package version says which build of Playoff is running.
package version

import (
	"cmp"
	"runtime/debug"
	"sync"

	"playoff/functions/internal/store"
)

// release is set by the linker in a release archive, so that it matches the archive's name.
var release string

// Info describes a build.
type Info struct {
	// Version is a tag such as v1.2.0, Go's pseudo-version of an untagged commit, or "unknown" where Go found no git folder.
	// It ends in +dirty if the checkout had changes.
	Version string `json:"version"`
	// Commit is the full hash, or "unknown".
	Commit string `json:"commit"`
	// Format is the stored format that the build writes.
	Format int `json:"format"`
	// Go is the compiler's version, such as go1.26.0.
	Go string `json:"go"`
}

// Get describes the running build.
var Get = sync.OnceValue(func() Info {
	build, _ := debug.ReadBuildInfo() // every build in module mode has it
	return describe(release, build)
})

func describe(release string, build *debug.BuildInfo) Info {
	info := Info{Version: "unknown", Commit: "unknown", Format: store.Format, Go: build.GoVersion}
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			info.Commit = setting.Value
		}
	}
	if build.Main.Version != "(devel)" {
		release = cmp.Or(release, build.Main.Version)
	}
	info.Version = cmp.Or(release, info.Version)
	return info
}
