//go:build bench

package worker_test

import (
	"bufio"
	"compress/gzip"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/workerstest"
)

const (
	coldRuns = 5
	warmRuns = 100
)

// TestBenchWorker sets the Worker beside the native server. Both use one moto table, and take turns so that other
// load on the machine falls on both alike.
func TestBenchWorker(t *testing.T) {
	workerstest.Build(t, workerDir)
	binary := filepath.Join(t.TempDir(), "playoff")
	workerstest.Run(t, exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "playoff/functions/playoff"))
	fmt.Printf("%-38s %22s %22s\n", "", "Worker", "native")
	row := func(name string, worker, native any) { fmt.Printf("%-38s %22v %22v\n", name, worker, native) }
	row("size (gzipped)", size(t, workerstest.Path(workerDir+"/build/main.wasm")), size(t, binary))

	settings := bindings(t, moto.Table(t), rand.Text()+rand.Text())
	var clients [2]client
	var cold [2]times
	for range coldRuns {
		t.Run("cold", func(t *testing.T) {
			_, worker := startWorker(t, settings)
			cold[0].add(func() { worker.once(http.MethodGet, "/healthz", nil).ok(t) })
			cold[1].add(func() { startNative(t, binary, settings).once(http.MethodGet, "/healthz", nil).ok(t) })
		})
	}
	row("cold: first answer, median (best)", cold[0], cold[1])

	_, clients[0] = startWorker(t, settings)
	clients[1] = startNative(t, binary, settings)
	clients[0].publish(t, campaign("bench", 1, nil))
	_, finish := clients[0].start(t, "bench")
	for _, request := range []struct {
		method, path string
		body         any
	}{
		{http.MethodGet, "/healthz", nil},
		{http.MethodGet, "/api/v1/campaigns/bench", nil},
		{http.MethodPost, "/api/v1/campaigns/bench/plays", object{}},
		{http.MethodPost, "/api/v1/results", finish},
	} {
		var warm [2]times
		for range warmRuns {
			for i, c := range clients {
				warm[i].add(func() { c.once(request.method, request.path, request.body).ok(t) })
			}
		}
		row(request.method+" "+request.path, warm[0], warm[1])
	}
}

type times []time.Duration

func (ts *times) add(work func()) {
	start := time.Now()
	work()
	*ts = append(*ts, time.Since(start))
}

func (ts times) String() string {
	sorted := slices.Sorted(slices.Values(ts))
	return fmt.Sprintf("%.1f (%.1f) ms", sorted[len(ts)/2].Seconds()*1000, sorted[0].Seconds()*1000)
}

func size(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data)
	writer.Close()
	return fmt.Sprintf("%.1f (%.1f) MiB", float64(len(data))/(1<<20), float64(packed.Len())/(1<<20))
}

// startNative runs `playoff serve`, which reads the same settings from its environment.
func startNative(t *testing.T, binary string, settings map[string]string) client {
	cmd := exec.Command(binary, "serve", "--addr", "127.0.0.1:0", "--data", t.TempDir())
	cmd.Env = moto.Env(t)
	for name, value := range settings {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if _, url, found := strings.Cut(lines.Text(), "running at "); found {
			return client{url: url}
		}
	}
	t.Fatal("the native server did not start")
	return client{}
}
