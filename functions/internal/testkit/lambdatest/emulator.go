// Package lambdatest runs the Lambda build as template.yaml deploys it: each function under the runtime interface
// emulator (aws-lambda-rie on PATH), a table in moto made from the template, and a stand-in for CloudFront.
package lambdatest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// Build compiles a main package for this machine as a function's bootstrap, and returns the file's path.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bootstrap")
	if out, err := exec.Command("go", "build", "-tags", "lambda.norpc", "-ldflags=-s -w", "-o", path, pkg).CombinedOutput(); err != nil {
		t.Fatalf("build %s: %v\n%s", pkg, err, out)
	}
	return path
}

// Function is one instance of a function, which starts cold at its first invocation.
type Function struct {
	address   string
	turn      sync.Mutex // an instance takes one event at a time
	throttled atomic.Bool
	log       *apitest.Log
}

// Run starts an emulator for the bootstrap, with only the given environment, until the test ends.
func Run(t testing.TB, bootstrap string, env []string) *Function {
	t.Helper()
	log := &apitest.Log{}
	invoke, runtime := freeAddresses(t)
	cmd := exec.Command("aws-lambda-rie", "--log-level", "error",
		"--runtime-interface-emulator-address", invoke, "--runtime-api-address", runtime, bootstrap)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = env, log, log, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatalf("start the Lambda emulator (`make test` installs it and puts it on PATH): %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it then stops the function
		_ = cmd.Wait()
		if t.Failed() {
			t.Logf("the emulator's log:\n%s", log)
		}
	})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		conn, err := net.Dial("tcp", invoke)
		if err == nil {
			conn.Close()
			return &Function{address: invoke, log: log}
		}
		if time.Now().After(deadline) {
			t.Fatalf("the Lambda emulator does not listen: %v", err)
		}
	}
}

// freeAddresses finds two ports, since the emulator does not tell which it took for port 0.
func freeAddresses(t testing.TB) (first, second string) {
	var addresses [2]string
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		addresses[i] = listener.Addr().String()
	}
	return addresses[0], addresses[1]
}

// Invoke sends an event and decodes the answer into reply. An error that the function reports is an error here.
func (f *Function) Invoke(event, reply any) error {
	payload, err := json.Marshal(event)
	if err != nil {
		return err
	}
	f.turn.Lock()
	defer f.turn.Unlock()
	response, err := http.Post("http://"+f.address+"/2015-03-31/functions/function/invocations", "application/json", bytes.NewReader(payload))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	var failure struct{ ErrorType string }
	if json.Unmarshal(body, &failure) != nil || failure.ErrorType != "" || response.StatusCode != http.StatusOK {
		return fmt.Errorf("the function failed: %s: %s", response.Status, body)
	}
	return json.Unmarshal(body, reply)
}
