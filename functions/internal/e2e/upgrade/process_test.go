package upgrade

import (
	"bufio"
	"bytes"
	"context"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// M is a JSON object.
type M = apitest.M

// patience outlasts the two minutes for which a server that was killed during a delivery keeps its lease.
const patience = 3 * time.Minute

// storage is how a server finds its store: a data folder or a table.
type storage struct{ flags, env []string }

func folder(path string) storage { return storage{flags: []string{"--data", path}} }

// server is a real binary, serving.
type server struct {
	*apitest.Shop
	process *exec.Cmd
}

func (st storage) command(ctx context.Context, binary string) *exec.Cmd {
	flags := []string{"serve", "--addr", "127.0.0.1:0", "--allow-private-webhooks", "--trusted-proxy", "127.0.0.1/32", "--log-level", "warn"}
	cmd := exec.CommandContext(ctx, binary, append(flags, st.flags...)...)
	cmd.Env = append([]string{"PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}, st.env...)
	return cmd
}

func (st storage) serve(t *testing.T, binary string) server {
	t.Helper()
	s, log := server{process: st.command(t.Context(), binary)}, &apitest.Log{}
	s.process.Dir, s.process.Stderr = t.TempDir(), log
	stdout, _ := s.process.StdoutPipe()
	if err := s.process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if s.kill(); t.Failed() && log.String() != "" {
			t.Logf("%s logged:\n%.3000s", binary, log)
		}
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url, ok := strings.CutPrefix(lines.Text(), "Playoff is running at "); ok {
			s.Shop = &apitest.Shop{T: t, URL: url, Clock: &apitest.Clock{}, Header: http.Header{}}
			return s
		}
	}
	t.Fatalf("%s did not start", binary)
	return s
}

// refuses checks that a binary will not serve the store, and says why.
func (st storage) refuses(t *testing.T, binary, reason string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := st.command(ctx, binary)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), reason) {
		t.Errorf("%s should have refused the store with %q, but ended with %v: %s", binary, reason, cmd.ProcessState, out)
	}
}

func (s server) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s server) stop() {
	s.T.Helper()
	_ = s.process.Process.Signal(syscall.SIGTERM)
	if err := s.process.Wait(); err != nil {
		s.T.Fatalf("the server did not stop cleanly: %v", err)
	}
}

// run runs an operator command of any release against the server, and returns its standard output.
func (s server) run(binary string, args ...string) string {
	s.T.Helper()
	stdout, stderr, err := s.try(binary, args...)
	if err != nil {
		s.T.Fatalf("%s %s: %v\n%s%s", binary, args, err, stdout, stderr)
	}
	return stdout
}

func (s server) try(binary string, args ...string) (stdout, stderr string, err error) {
	var complaints bytes.Buffer
	cmd := exec.Command(binary, args...)
	cmd.Env, cmd.Stderr = []string{"PLAYOFF_URL=" + s.URL, "PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}, &complaints
	out, err := cmd.Output()
	return string(out), complaints.String(), err
}

// prints runs an operator command, and checks that it prints each text, with runs of spaces as one.
func (s server) prints(binary, command string, texts ...string) {
	s.T.Helper()
	out := s.run(binary, strings.Fields(command)...)
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), text) {
			s.T.Errorf("%s %s: no %q in\n%s", binary, command, text, out)
		}
	}
}

func await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
