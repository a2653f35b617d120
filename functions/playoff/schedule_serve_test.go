package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// awaitFiles waits until at least n files match a pattern, and returns them in the order of their names.
func awaitFiles(t *testing.T, n int, pattern string) []string {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if paths, _ := filepath.Glob(pattern); len(paths) >= n {
			return paths
		}
	}
	t.Fatalf("there are not %d files like %s", n, pattern)
	return nil
}

func TestBadScheduleFlagsAreRefusedAtTheStart(t *testing.T) {
	o := operator{t: t, dir: t.TempDir()}
	const serve = "serve --addr 127.0.0.1:0 "
	o.run(80, serve+"--backup-every 1h", "need --backup-dir")
	o.run(80, serve+"--backup-dir b --backup-keep 0", "--backup-keep must be 1 or more")
	o.run(80, serve+"--backup-dir b --backup-every 0s", "--backup-every must be 1s or more")
	o.run(80, serve+"--backup-dir b --backup-every daily", "--backup-every", "duration")
	o.run(80, serve+"--backup-dir=~/b", "full path")
	o.run(80, serve+"--backup-dir b --table shop --endpoint http://127.0.0.1:1", "point-in-time recovery")
	o.write("file", "")
	o.fails(serve+"--backup-every 1d --backup-dir file/backups", "cannot write backups into file/backups")
}

func TestAServerThatIsStoppedDuringABackupLeavesOnlyWholeFiles(t *testing.T) {
	data, dir := t.TempDir(), filepath.Join(t.TempDir(), "backups")
	env := []string{"PLAYOFF_ADMIN_KEY=" + apitest.AdminKey, "PLAYOFF_BACKUP_DIR=" + dir, "PLAYOFF_BACKUP_EVERY=1s", "PLAYOFF_BACKUP_KEEP=2"}
	s := startServer(t, env, "--data", data)
	s.Put("reward: {tiers: [{id: all, percent_off: 15, stock: 10000}]}").OK()
	awaitFiles(t, 2, filepath.Join(dir, "*.backup"))
	awaitFiles(t, 1, filepath.Join(dir, ".*.tmp"))
	_ = s.process.Process.Kill()
	_ = s.process.Wait()

	s = startServer(t, env, "--data", data)
	awaitFiles(t, 1, filepath.Join(dir, "*[3-9].backup"))
	awaitFiles(t, 1, filepath.Join(dir, ".*.tmp"))
	if _ = s.process.Process.Signal(syscall.SIGTERM); s.process.Wait() != nil {
		t.Error("the server did not stop cleanly")
	}
	paths := awaitFiles(t, 2, filepath.Join(dir, "*"))
	if len(paths) != 2 {
		t.Errorf("the folder holds %q", paths)
	}
	for _, path := range paths {
		operator{t: t, dir: dir}.ok("restore --check "+path, "is whole")
	}
	for _, path := range append(paths, dir) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v", path, err)
		}
	}
}
