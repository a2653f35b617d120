package schedule

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"playoff/functions/internal/app"
	"playoff/functions/internal/http/client"
	"playoff/functions/internal/store"
	"playoff/functions/internal/store/bolt"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

const oneDay = 24 * time.Hour

// backedUpShop is a shop with daily backups, of which it keeps three. Its clock starts at 04:00 UTC on 3 March 2027.
type backedUpShop struct {
	*apitest.Shop
	*Schedule
	dir string
}

func newBackedUpShop(t *testing.T, dir string) *backedUpShop {
	t.Helper()
	file, err := bolt.Open(filepath.Join(t.TempDir(), "playoff.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	s := &backedUpShop{Shop: apitest.On(t, app.Config{Store: file}, nil), dir: dir}
	s.restart()
	return s
}

func (s *backedUpShop) restart() {
	s.T.Helper()
	var err error
	config := Config{Folder: s.dir, Keep: 3, Gate: s.App.Gate, Catalog: s.App.Catalog, Now: s.Clock.Now, Log: slog.New(slog.NewJSONHandler(s.Log, nil))}
	if s.Schedule, err = Open(s.T.Context(), config); err != nil {
		s.T.Fatal(err)
	}
}

// pass moves the clock on in steps, and lets the schedule look after each.
func (s *backedUpShop) pass(steps int, step time.Duration) {
	for range steps {
		s.Clock.Advance(step)
		s.tick(s.T.Context())
	}
}

// holds checks the dates of the series, oldest first, and that no temporary file is left.
func (s *backedUpShop) holds(want ...string) {
	s.T.Helper()
	files, _, err := s.folder.list()
	var got []string
	for _, file := range files {
		date := file.at.Format("Jan 2 15:04")
		if file.incomplete {
			date += " incomplete"
		}
		got = append(got, date)
	}
	if temporary, _ := filepath.Glob(filepath.Join(s.dir, ".*")); err != nil || !slices.Equal(got, want) || len(temporary) > 0 {
		s.T.Errorf("the folder holds %q and %q (%v), want %q", got, temporary, err, want)
	}
}

func (s *backedUpShop) lastGoodIs(want string) {
	s.T.Helper()
	if got := time.Unix(s.LastGood(), 0).UTC().Format("Jan 2 15:04"); got != want {
		s.T.Errorf("the last good backup is of %s, want %s", got, want)
	}
}

func (s *backedUpShop) logged(text string, times int) {
	s.T.Helper()
	if got := strings.Count(s.Log.String(), text); got != times {
		s.T.Errorf("%q was logged %d times, want %d", text, got, times)
	}
}

// threeDays returns a shop whose folder is as full as it gets.
func threeDays(t *testing.T) *backedUpShop {
	t.Helper()
	s := newBackedUpShop(t, filepath.Join(t.TempDir(), "backups"))
	s.Put().OK()
	s.pass(1, 0)
	s.pass(2, oneDay)
	s.holds("Mar 3 04:00", "Mar 4 04:00", "Mar 5 04:00")
	return s
}

func TestRestartsNeitherSkipNorAddBackups(t *testing.T) {
	s := threeDays(t)
	for range 50 {
		s.restart()
		s.pass(1, time.Second)
	}
	s.holds("Mar 3 04:00", "Mar 4 04:00", "Mar 5 04:00")
	s.lastGoodIs("Mar 5 04:00")
	for range 48 {
		s.restart()
		s.pass(1, time.Hour)
	}
	s.holds("Mar 5 04:00", "Mar 6 04:00", "Mar 7 04:00")
}

func TestAClockThatJumpsKeepsTheScheduleAndTheHistory(t *testing.T) {
	s := threeDays(t)
	for range 10 { // A machine that boots with a wrong clock, corrects it, and crashes.
		for _, now := range []string{"2099-01-01T00:00:00Z", "2027-03-05T09:00:00Z"} {
			s.Clock.Set(now)
			s.restart()
			s.pass(2, time.Second)
		}
	}
	s.holds("Mar 4 04:00", "Jan 1 00:00", "Mar 5 09:00")
	s.pass(3, oneDay)
	s.holds("Mar 6 09:00", "Mar 7 09:00", "Mar 8 09:00")
}

func TestRotationLeavesOtherFilesAlone(t *testing.T) {
	lost := threeDays(t)
	files, _, _ := lost.folder.list()
	s := newBackedUpShop(t, lost.dir)
	s.logged("backups of another store", 1)
	s.pass(2, oneDay)
	s.holds() // an empty shop, as before a restore, has nothing to back up

	s.Put().OK()
	s.pass(1, 0)
	first, _, _ := s.folder.list()
	others := []string{lost.folder.pathOf(files[0]), filepath.Join(s.dir, "shop.backup"), s.folder.pathOf(first[0]) + ".keep"}
	for _, path := range others[1:] {
		if err := os.Link(s.folder.pathOf(first[0]), path); err != nil {
			t.Fatal(err)
		}
	}
	s.pass(5, oneDay)
	s.holds("Mar 8 04:00", "Mar 9 04:00", "Mar 10 04:00")
	lost.holds("Mar 3 04:00", "Mar 4 04:00", "Mar 5 04:00")
	for _, path := range others {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
}

func TestBackupsOfADamagedStoreNeverReplaceGoodOnes(t *testing.T) {
	s := threeDays(t)
	key := store.Key{PK: "coupon#SECRET", SK: "coupon"}
	if err := s.Store.Commit(t.Context(), store.Write{Record: store.Record{Key: key, Version: store.DamagedVersion}}); err != nil {
		t.Fatal(err)
	}
	s.pass(10, oneDay/2)
	s.holds("Mar 3 04:00", "Mar 4 04:00", "Mar 5 04:00", "Mar 8 04:00 incomplete", "Mar 9 04:00 incomplete", "Mar 10 04:00 incomplete")
	s.logged("leaves out damaged records", 5)
	s.logged("SECRET", 0)
	s.restart()
	s.lastGoodIs("Mar 5 04:00")

	if err := s.Store.Commit(t.Context(), store.Discard(key)); err != nil {
		t.Fatal(err)
	}
	s.pass(3, oneDay)
	s.holds("Mar 11 04:00", "Mar 12 04:00", "Mar 13 04:00")
}

func TestADamagedSeriesNameStartsANewSeries(t *testing.T) {
	s := threeDays(t)
	before := s.folder
	if err := s.Store.Commit(t.Context(), store.Write{Record: store.Record{Key: seriesKey, Version: store.DamagedVersion}, If: 1}); err != nil {
		t.Fatal(err)
	}
	s.restart()
	s.pass(1, time.Hour)
	s.restart()
	s.holds("Mar 5 05:00")
	if files, _, _ := before.list(); len(files) != 3 {
		t.Errorf("the earlier series is now %v", files)
	}
}

func TestAFailedBackupIsLoggedAndTriedAgain(t *testing.T) {
	s := threeDays(t)
	if err := errors.Join(os.Rename(s.dir, s.dir+".away"), os.WriteFile(s.dir, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	s.pass(1, oneDay)
	s.pass(130, time.Minute)
	s.logged("the scheduled backup failed", 8) // at minutes 0, 1, 3, 7, 15, 31, 63 and 123
	s.lastGoodIs("Mar 5 04:00")
	if err := errors.Join(os.Remove(s.dir), os.Rename(s.dir+".away", s.dir)); err != nil {
		t.Fatal(err)
	}
	s.pass(60, time.Minute)
	s.holds("Mar 4 04:00", "Mar 5 04:00", "Mar 6 07:03")
	s.lastGoodIs("Mar 6 07:03")
}

func TestTheScheduleWaitsForAManualBackup(t *testing.T) {
	s := threeDays(t)
	s.Clock.Advance(oneDay)
	s.Admin().Post("/admin/backups", apitest.M{"id": "by-the-operator"}).OK()
	s.pass(1, 0)
	s.logged("Another backup is running", 1)
	s.Admin().Get("/admin/backups/by-the-operator/records").OK()
	s.Admin().Do("DELETE", "/api/v1/admin/backups/by-the-operator", nil).OK()
	s.pass(1, time.Minute)
	s.holds("Mar 4 04:00", "Mar 5 04:00", "Mar 6 04:01")
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestABackupThatGoesWrongLeavesNoFile(t *testing.T) {
	s := threeDays(t)
	for want, fault := range map[string]func(w io.Writer, p []byte, stop func()) (int, error){
		"no space left":    func(io.Writer, []byte, func()) (int, error) { return 0, syscall.ENOSPC },
		"context canceled": func(w io.Writer, p []byte, stop func()) (int, error) { stop(); return w.Write(p) },
		"is damaged": func(w io.Writer, p []byte, _ func()) (int, error) { // A disk that loses bytes and says nothing.
			_, err := w.Write(p[:min(len(p), 100)])
			return len(p), err
		},
	} {
		ctx, stop := context.WithCancel(t.Context())
		_, _, err := s.folder.add(ctx, func(w io.Writer) error {
			return copyStore(ctx, s.config.Gate, writerFunc(func(p []byte) (int, error) { return fault(w, p, stop) }), s.Clock.Now())
		})
		if stop(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		s.holds("Mar 3 04:00", "Mar 4 04:00", "Mar 5 04:00")
		s.Admin().Post("/admin/backups", apitest.M{"id": "by-the-operator"}).OK() // The failed one has let go of the store.
		s.Admin().Do("DELETE", "/api/v1/admin/backups/by-the-operator", nil).OK()
	}
}

func TestWritesGoOnDuringAScheduledBackupAndAreNotInIt(t *testing.T) {
	s := threeDays(t)
	code, redeemed := s.Coupon(), false
	file, _, err := s.folder.add(t.Context(), func(w io.Writer) error {
		return copyStore(t.Context(), s.config.Gate, writerFunc(func(p []byte) (int, error) {
			if !redeemed { // The header is written before any record is read.
				s.Checkout("redemptions", code, "1", 1000).OK()
				redeemed = true
			}
			return w.Write(p)
		}), s.Clock.Now())
	})
	if err != nil {
		t.Fatal(err)
	}
	restored := newBackedUpShop(t, t.TempDir())
	c, err := client.New(restored.URL, apitest.AdminKey)
	must.Succeed(t, err)
	saved, err := os.ReadFile(s.folder.pathOf(file))
	must.Succeed(t, err)
	_, err = c.Restore(t.Context(), bytes.NewReader(saved), func(int) {})
	must.Succeed(t, err)
	restored.Checkout("validations", code, "", 1000).OK()
	s.Checkout("validations", code, "", 1000).Is("already_redeemed")
}

func TestRotationKeepsEnoughCompleteBackupsAndNoMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keep, made := rapid.IntRange(1, 5).Draw(t, "keep"), 0
		var files []backupFile
		var lastComplete backupFile
		for number := range rapid.IntRange(1, 30).Draw(t, "backups") {
			file := backupFile{at: time.Unix(rapid.Int64Range(0, 10*86400).Draw(t, "at"), 0), number: number, incomplete: rapid.Bool().Draw(t, "incomplete")}
			if files = append(files, file); !file.incomplete {
				made, lastComplete = made+1, file
			}
			surplus := surplusBackups(files, keep, oneDay)
			files = slices.DeleteFunc(files, func(f backupFile) bool { return slices.Contains(surplus, f) })
			complete := slices.DeleteFunc(slices.Clone(files), func(f backupFile) bool { return f.incomplete })
			if len(complete) != min(made, keep) || len(files)-len(complete) > keep || !slices.Contains(files, file) || made > 0 && !slices.Contains(files, lastComplete) {
				t.Fatalf("after %v, the folder holds %v", file, files)
			}
		}
	})
}
