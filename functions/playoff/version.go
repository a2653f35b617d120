package main

import (
	"fmt"
	"runtime"

	"playoff/functions/internal/admin/version"
)

type versionCmd struct{}

func (versionCmd) Run() error {
	_, err := fmt.Println(versionText())
	return err
}

func versionText() string {
	v := version.Get()
	return fmt.Sprintf("playoff %s\ncommit: %s\nstored format: %d\nbuilt with: %s %s/%s", v.Version, v.Commit, v.Format, v.Go, runtime.GOOS, runtime.GOARCH)
}
