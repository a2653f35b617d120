//go:build unix

package stress

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/shared/engine"
)

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "playoff"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

func build(name, path string) string {
	program := filepath.Join(buildDir, name)
	if out, err := exec.Command("go", "build", "-o", program, path).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	return program
}

// binary is the real program.
var binary = sync.OnceValue(func() string { return build("playoff", "playoff/functions/playoff") })

// server is a process that serves on a loopback port.
type server struct {
	caller
	t       *testing.T
	process *exec.Cmd
}

func serveCommand(dir string) []string {
	return []string{binary(), "serve", "--addr", "127.0.0.1:0", "--data", dir}
}

// launch runs a command and waits for it to print its address.
func launch(t *testing.T, command ...string) *server {
	t.Helper()
	s := &server{t: t, process: exec.Command(command[0], command[1:]...)}
	s.process.Env = []string{"PLAYOFF_ADMIN_KEY=" + apitest.AdminKey, "PATH=" + os.Getenv("PATH")}
	stdout, err := s.process.StdoutPipe()
	must.Succeed(t, err)
	must.Succeed(t, s.process.Start())
	t.Cleanup(s.kill)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	_, url, found := strings.Cut(strings.TrimSpace(line), " is running at ")
	if !found {
		t.Fatalf("%s did not start: %q", command, line)
	}
	s.caller = caller{url: url, transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	return s
}

// kill sends SIGKILL.
func (s *server) kill() {
	_ = s.process.Process.Kill() // fails only if it has been killed before
	_ = s.process.Wait()
}

// put stores a campaign that a script can play from one address as fast as it likes.
func (s *server) put(lines ...string) {
	s.t.Helper()
	const limits = "limits: {min_move_time: 0s, grace: 1h, plays_per_ip_per_hour: 1000000000, coupons_per_ip_per_day: 1000000000}"
	mustOK(s.t, s.call(s.t.Context(), http.MethodPut, "/admin/campaigns/sale", apitest.Campaign(append(lines, limits)...)))
}

// win starts a game as a new player and posts a winning log.
func (s *server) win() reply {
	dealt := s.post(s.t.Context(), "/campaigns/sale/plays", object{})
	if !dealt.ok() {
		return dealt
	}
	return s.post(s.t.Context(), "/results", object{"ticket": dealt.Ticket, "moves": engine.Autoplay(dealt.Board, 50, 1)})
}

func (s *server) claim(result string) reply {
	return s.post(s.t.Context(), "/coupons", object{"result": result})
}

// audit runs the real command, and returns what it printed and its exit status.
func (s *server) audit(flags ...string) (string, int) {
	command := exec.Command(binary(), append([]string{"audit"}, flags...)...)
	command.Env = []string{"PLAYOFF_URL=" + s.url, "PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}
	out, _ := command.Output()
	return string(out), command.ProcessState.ExitCode()
}

// together runs work on n goroutines and waits for them.
func together(n int, work func(worker int)) {
	var group sync.WaitGroup
	for worker := range n {
		group.Go(func() { work(worker) })
	}
	group.Wait()
}
