package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// restoreSteps returns the shell blocks under "Restore a backup" in the manual.
func restoreSteps(t *testing.T) (blocks []string) {
	t.Helper()
	_, section, _ := strings.Cut(operator{t: t, dir: "../../docs/operators"}.read("backup.md"), "\n## Restore a backup\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, strings.TrimSpace(match[1]))
	}
	if len(blocks) != 4 {
		t.Fatalf("the manual's steps have changed: %q", blocks)
	}
	return blocks
}

func TestTheManualsStepsRestoreAScheduledBackup(t *testing.T) {
	data, backups, home := t.TempDir(), t.TempDir(), t.TempDir()
	stop := func(process *exec.Cmd) {
		if _ = process.Process.Signal(os.Interrupt); process.Wait() != nil {
			t.Fatal("the server did not stop cleanly")
		}
	}
	s := startServer(t, nil, "--data", data)
	key := strings.TrimSpace(operator{t: t, dir: data}.read("admin.key"))
	s.As(key).Do("PUT", "/api/v1/admin/campaigns/sale", apitest.Campaign(noPace)).OK()
	win := func() apitest.Reply {
		return s.Claim(s.Finish(s.Start(nil), 100*time.Millisecond).OK().Text("result")).OK()
	}
	spent, active := win().Text("code"), win()
	s.As(key).Checkout("redemptions", spent, "1", 1000).OK()
	stop(s.process)
	asUsual := []string{"--data", data, "--backup-dir", backups, "--backup-keep", "1"}
	s = startServer(t, nil, asUsual...)
	file := awaitFiles(t, 1, filepath.Join(backups, "*.backup"))[0]
	later := win().Text("code")
	stop(s.process)
	if err := os.Truncate(filepath.Join(data, "playoff.db"), 20_000); err != nil {
		t.Fatal(err)
	}

	steps, address := restoreSteps(t), "127.0.0.1:0"
	shell := func(script string) *exec.Cmd {
		script = regexp.MustCompile(`/mnt/\S+`).ReplaceAllLiteralString(script, file)
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", strings.NewReplacer("/var/lib/playoff", data, "127.0.0.1:8090", address).Replace(script))
		cmd.Dir, cmd.Env = home, []string{"PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH")}
		return cmd
	}
	follow := func(step, want string) {
		if out, err := shell(step).CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Fatalf("%s: %v, want %q in\n%s", step, err, want, out)
		}
	}
	follow(steps[0], "is whole")
	empty := shell("exec env " + steps[1])
	stdout, _ := empty.StdoutPipe()
	if err := empty.Start(); err != nil {
		t.Fatal(err)
	}
	for lines, running := bufio.NewScanner(stdout), false; !running && lines.Scan(); {
		address, running = strings.CutPrefix(lines.Text(), "Playoff is running at http://")
	}
	follow(steps[2], "Coupons replayed: 2. Faults: 0.")
	stop(empty)
	follow(steps[3], "")

	s = startServer(t, nil, asUsual...)
	s.As(key).Checkout("redemptions", spent, "2", 1000).Is("already_redeemed")
	s.As(key).Checkout("redemptions", active.Text("code"), "2", 1000).OK("discount_minor", 150)
	s.As(key).Checkout("redemptions", later, "3", 1000).Is("not_found")
	s.Post("/coupons/views", apitest.M{"token": active.Text("token")}).OK("status", "redeemed")
	awaitFiles(t, 2, filepath.Join(backups, "*.backup"))
	stop(s.process)
	operator{t: t, dir: home}.ok("restore --check "+file, "is whole") // the restored store has a series of its own
}
