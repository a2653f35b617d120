// Package workerstest runs Workers in a real workerd for tests, with a stand-in for Cloudflare's network
// (functions/worker/test/network.ts). It needs Node.js and `npm ci` in functions/worker.
package workerstest

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Path returns the absolute form of a path from the repository's root.
func Path(relative string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "../../../../..", relative)
}

// Node returns a command that runs Node.js in functions/worker, with wrangler kept off the network.
func Node(args ...string) *exec.Cmd {
	cmd := exec.Command("node", append([]string{"--env-file=offline.env"}, args...)...)
	cmd.Dir = Path("functions/worker")
	return cmd
}

// Run runs cmd to its end and returns what it printed.
func Run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// Worker is a running workerd.
type Worker struct {
	URL string
	// Stop ends workerd, if it still runs, and returns the Worker's log.
	Stop func() string
}

// CronURL is the address that fires the Worker's cron trigger.
func (w Worker) CronURL() string { return w.URL + "/cdn-cgi/local/scheduled" }

// Start runs the Worker that Build left in dir, with extra text bindings, until the test ends.
func Start(t testing.TB, dir string, bindings map[string]string) Worker {
	t.Helper()
	encoded, _ := json.Marshal(bindings) // Strings always encode.
	cmd := Node("--disable-warning=ExperimentalWarning", "test/serve.ts", Path(dir), string(encoded))
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(stdout)
	stop := sync.OnceValue(func() string {
		stdin.Close()
		log, _ := io.ReadAll(out)
		if err := cmd.Wait(); err != nil {
			t.Errorf("workerd: %v", err)
		}
		return string(log)
	})
	t.Cleanup(func() {
		if log := stop(); t.Failed() {
			t.Logf("the Worker's log:\n%s", log)
		}
	})
	url, _ := out.ReadString('\n')
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("workerd did not start on loopback: %q", url)
	}
	return Worker{URL: strings.TrimSpace(url), Stop: stop}
}

// Build compiles and bundles the Worker in dir, and returns what wrangler's dry run printed.
func Build(t testing.TB, dir string) string {
	t.Helper()
	return Run(t, exec.Command(Path("scripts/build-worker.sh"), Path(dir)))
}
