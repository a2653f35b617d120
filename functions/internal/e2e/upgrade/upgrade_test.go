package upgrade

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/oldrelease"
)

// release is a commit that shops have run, and the stored format that it writes.
type release struct {
	commit string
	format int
}

// releases must all upgrade to today's code. Add a line for each new one.
var releases = []release{
	{commit: "afd75ae", format: 1},
}

// binaries are the two sides of an upgrade.
type binaries struct {
	release
	old, today string
}

// scenarios are run for each release. The build tag cloud adds those on a table.
var scenarios = map[string]func(*testing.T, binaries){"killed file": upgradeKilledFile, "backup": upgradeByBackup}

func TestUpgrade(t *testing.T) {
	dir := t.TempDir()
	today := filepath.Join(dir, "playoff")
	if out, err := exec.Command("go", "build", "-o", today, "playoff/functions/playoff").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, r := range releases {
		b := binaries{release: r, old: oldrelease.Build(t, r.commit, dir), today: today}
		for name, scenario := range scenarios {
			t.Run(r.commit+"/"+name, func(t *testing.T) {
				t.Parallel()
				scenario(t, b)
			})
		}
	}
}

// oldRefuses checks that a release of an earlier format keeps away from a store that today's has opened.
func (b binaries) oldRefuses(t *testing.T, st storage) {
	t.Helper()
	if b.format < store.Format {
		st.refuses(t, b.old, "upgrade Playoff")
	}
}

func upgradeKilledFile(t *testing.T, b binaries) {
	data := t.TempDir()
	old, p := fill(t, b.old, folder(data))
	old.kill()
	if n := journalLength(t, data); n < 2 {
		t.Fatalf("the journal has %d entries, so the upgrade would not have to read it", n)
	}
	s := folder(data).serve(t, b.today)
	s.prints(b.today, "audit", "Coupons replayed: 13. Faults: 0.")
	p.readAgain(s, b.old)
	p.use(s, b)
	p.useOldCommands(s, b)

	// An operator who starts the old binary by mistake, after a crash or a clean stop, loses nothing.
	for _, end := range []func(server){server.kill, server.stop} {
		end(s)
		b.oldRefuses(t, folder(data))
		s = folder(data).serve(t, b.today)
		s.prints(b.today, "audit", "Coupons replayed: 26. Faults: 0.")
		s.Checkout("redemptions", p.held, "cart-6", 4000).Is("already_redeemed")
	}
}

func journalLength(t *testing.T, data string) (n int) {
	t.Helper()
	db, err := bbolt.Open(filepath.Join(data, "playoff.db"), 0o600, &bbolt.Options{ReadOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := db.View(func(tx *bbolt.Tx) error {
		n = tx.Bucket([]byte("journal")).Stats().KeyN
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return n
}

func upgradeByBackup(t *testing.T, b binaries) {
	old, p := fill(t, b.old, folder(t.TempDir()))
	before := old.backUp(b.old)
	old.kill()
	s := folder(t.TempDir()).serve(t, b.today)
	s.prints(b.today, "restore "+before, "is in service")
	p.use(s, b)

	// A scheduled job that still runs the old command goes on making backups that today's release restores.
	after := s.backUp(b.old)
	again := folder(t.TempDir()).serve(t, b.today)
	again.run(b.today, "restore", after)
	again.prints(b.today, "audit", "Coupons replayed: 26. Faults: 0.")

	// Going back takes the backup from before the upgrade.
	back := folder(t.TempDir()).serve(t, b.old)
	if b.format < store.Format {
		if _, complaint, err := back.try(b.old, "restore", s.backUp(b.today)); err == nil || !strings.Contains(complaint, "format") {
			t.Errorf("the old release was given a later backup, and said: %v %s", err, complaint)
		}
	}
	back.run(b.old, "restore", before)
	back.prints(b.old, "audit", "Coupons replayed: 13. Faults: 0.")
	back.Checkout("redemptions", p.spent, "cart-6", 2000).Is("already_redeemed")
}
