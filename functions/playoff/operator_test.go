package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

// binary is the real program, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "playoff")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "playoff")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// operator runs commands in a folder of its own, against one deployment.
type operator struct {
	t        *testing.T
	dir      string
	url, key string
}

func operate(t *testing.T, s *apitest.Shop) operator {
	return operator{t: t, dir: t.TempDir(), url: s.URL, key: apitest.AdminKey}
}

func (o operator) at(s *apitest.Shop) operator {
	o.url = s.URL
	return o
}

func (o operator) write(name, text string) {
	o.t.Helper()
	if err := os.WriteFile(filepath.Join(o.dir, name), []byte(text), 0o600); err != nil {
		o.t.Fatal(err)
	}
}

func (o operator) read(name string) string {
	o.t.Helper()
	data, err := os.ReadFile(filepath.Join(o.dir, name))
	if err != nil {
		o.t.Fatal(err)
	}
	return string(data)
}

// run checks a command's exit status and that it prints each text, with runs of spaces as one. It returns stdout.
func (o operator) run(status int, command string, texts ...string) string {
	o.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(binary, strings.Fields(command)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = o.dir, &stdout, &stderr
	cmd.Env = []string{"PLAYOFF_URL=" + o.url, "PLAYOFF_ADMIN_KEY=" + o.key}
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		o.t.Fatalf("playoff %s: %v, want status %d\n%.2000s%.2000s", command, err, status, &stdout, &stderr)
	}
	printed := strings.Join(strings.Fields(stdout.String()+" "+stderr.String()), " ")
	for _, text := range texts {
		if !strings.Contains(printed, text) {
			o.t.Errorf("playoff %s: no %q in\n%.2000s%.2000s", command, text, &stdout, &stderr)
		}
	}
	return stdout.String()
}

func (o operator) ok(command string, texts ...string) string {
	o.t.Helper()
	return o.run(0, command, texts...)
}

func (o operator) fails(command string, texts ...string) string {
	o.t.Helper()
	return o.run(1, command, texts...)
}
