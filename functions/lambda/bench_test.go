//go:build bench

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"testing"
	"time"

	"playoff/functions/internal/testkit/lambdatest"
	"playoff/functions/internal/testkit/moto"
)

// TestBenchColdStart times a first request under the emulator, from before the process exists to the answer.
func TestBenchColdStart(t *testing.T) {
	const starts = 11
	env := append(moto.Env(t), "PLAYOFF_TABLE="+moto.Table(t), "PLAYOFF_ROLE=shopper", "PLAYOFF_ORIGIN_SECRET=secret")
	timed := func(function *lambdatest.Function) time.Duration {
		request, answer := httptest.NewRequest(http.MethodGet, "/api/v1/campaigns", nil), httptest.NewRecorder()
		request.Header.Set("X-Playoff-Origin", "secret")
		request.Header.Set("CloudFront-Viewer-Address", "192.0.2.1:1")
		began := time.Now()
		if function.ServeHTTP(answer, request); answer.Code != http.StatusOK {
			t.Fatalf("%d: %s", answer.Code, answer.Body)
		}
		return time.Since(began).Round(100 * time.Microsecond)
	}
	builds := []struct {
		name, path string
		cold, warm []time.Duration
	}{
		{name: "Playoff", path: lambdatest.Build(t, lambdatest.Package)},
		{name: "baseline: bare SDK function", path: lambdatest.Build(t, "./testdata/bare")},
	}
	for range starts {
		for i := range builds {
			build := &builds[i]
			function := lambdatest.Run(t, build.path, env)
			build.cold = append(build.cold, timed(function))
			build.warm = append(build.warm, timed(function))
		}
	}
	fmt.Printf("Lambda emulator and moto, median of %d starts\n", starts)
	for _, build := range builds {
		file, err := os.Stat(build.path)
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(build.cold)
		slices.Sort(build.warm)
		fmt.Printf("%-28s %5.1f MB  cold %-8v warm %v\n", build.name, float64(file.Size())/1e6, build.cold[starts/2], build.warm[starts/2])
	}
}
