// Package version says which build of Playoff is running.
package version

import (
	"cmp"
	"runtime/debug"
	"sync"

	"playoff/functions/internal/store"
)

// The linker sets these in a release archive, so that they match the archive's name.
var release, commit string

// Info describes a build.
type Info struct {
	// Version is a tag such as v1.2.0, a name for an untagged commit, or "unknown" where Go found no git folder.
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
	build, _ := debug.ReadBuildInfo() // Every build in module mode has it.
	return describe(release, commit, build)
})

func describe(release, commit string, build *debug.BuildInfo) Info {
	if build.Main.Version != "(devel)" {
		release = cmp.Or(release, build.Main.Version)
	}
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			commit = cmp.Or(commit, setting.Value)
		}
	}
	return Info{Version: cmp.Or(release, "unknown"), Commit: cmp.Or(commit, "unknown"), Format: store.Format, Go: build.GoVersion}
}
