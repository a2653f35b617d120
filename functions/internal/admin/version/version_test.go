package version

import (
	"runtime/debug"
	"testing"

	"playoff/functions/internal/store"
)

func TestEachKindOfBuildSaysWhatItKnows(t *testing.T) {
	const pseudo = "v0.0.0-20260101000000-0123456789ab+dirty"
	outside := &debug.BuildInfo{GoVersion: "go1.26.0", Main: debug.Module{Version: "(devel)"}}
	checkout := &debug.BuildInfo{GoVersion: "go1.26.0", Main: debug.Module{Version: pseudo}, Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "0123"}}}
	for _, c := range []struct {
		got             Info
		version, commit string
	}{
		{describe("", "", outside), "unknown", "unknown"},
		{describe("", "", checkout), pseudo, "0123"},
		{describe("v2.0.0", "4567", outside), "v2.0.0", "4567"},
		{describe("v2.0.0", "0123", checkout), "v2.0.0", "0123"},
	} {
		if want := (Info{c.version, c.commit, store.Format, "go1.26.0"}); c.got != want {
			t.Errorf("got %+v, want %+v", c.got, want)
		}
	}
}
