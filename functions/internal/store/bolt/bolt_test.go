package bolt

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, s.Close()) })
	return s
}

func tempFile(t *testing.T) string { return filepath.Join(t.TempDir(), "playoff.db") }

func key(sk any) store.Key { return store.Key{PK: "p", SK: fmt.Sprint(sk)} }

func list(t *testing.T, s *Store) []store.Record {
	t.Helper()
	records, err := s.List(t.Context(), store.Query{PK: "p", Limit: 1 << 20})
	must.Succeed(t, err)
	return records
}

// stall stands in for a slow disk: it holds up the writer until release is called. It needs a synctest bubble.
func stall(t *testing.T, s *Store) (release func()) {
	gate := make(chan struct{})
	go func() { _ = s.submit(t.Context(), func(table) error { <-gate; return store.ErrConflict }) }()
	synctest.Wait()
	return func() { close(gate); synctest.Wait() }
}

func lastTransaction(t *testing.T, s *Store) (id int) {
	must.Succeed(t, s.db.View(func(tx *bbolt.Tx) error { id = tx.ID(); return nil }))
	return id
}

func TestWaitingWritesShareOneFlushAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, tempFile(t))
		before, began, release := lastTransaction(t, s), time.Now(), stall(t, s)
		errs := make([]error, 100)
		for i := range errs {
			go func() {
				errs[i] = s.Commit(t.Context(), store.Create(key(i), i), store.Create(key(fmt.Sprint("pair", i/2)), i))
			}()
			synctest.Wait()
		}
		release()
		for i, err := range errs {
			if want := []error{nil, store.ErrConflict}[i%2]; !errors.Is(err, want) {
				t.Errorf("write %d: %v, want %v", i, err, want)
			}
		}
		if got, flushes := len(list(t, s)), lastTransaction(t, s)-before; got != 100 || flushes != 1 {
			t.Errorf("%d records in %d flushes, want 100 in 1", got, flushes)
		}
		if waited := time.Since(began); waited != 0 {
			t.Errorf("the group waited %v of virtual time for company", waited)
		}
	})
}

func TestAFullQueueIsBusyAndCloseFinishesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := tempFile(t)
		s := open(t, path)
		release := stall(t, s)
		for i := range maxQueued {
			go func() {
				if err := s.Commit(t.Context(), store.Create(key(i), i)); err != nil {
					t.Error(err)
				}
			}()
		}
		synctest.Wait()
		if err := s.Commit(t.Context(), store.Create(key("one more"), 0)); !errors.Is(err, store.ErrBusy) {
			t.Errorf("past the queue's end: %v", err)
		}
		go s.Close()
		synctest.Wait()
		release()
		if err := s.Commit(t.Context(), store.Create(key("late"), 0)); !errors.Is(err, store.ErrBusy) {
			t.Errorf("after Close: %v", err)
		}
		if got := len(list(t, open(t, path))); got != maxQueued {
			t.Errorf("%d records after reopening, want %d", got, maxQueued)
		}
	})
}

func TestSweepDeletesOnlyWhatHasExpired(t *testing.T) {
	s, ctx, now := open(t, tempFile(t)), t.Context(), time.Unix(2e9, 5e8)
	expiring := func(sk any, version int64, after time.Duration) store.Write {
		return store.Doc[int]{Key: key(sk), Version: version, Expires: now.Add(after)}.Put()
	}
	for batch := range 2*sweepStep/store.MaxWrites + 1 {
		var writes []store.Write
		for i := range store.MaxWrites {
			writes = append(writes, expiring(batch*store.MaxWrites+i, 0, -time.Hour))
		}
		must.Succeed(t, s.Commit(ctx, writes...))
	}
	must.Succeed(t, s.Commit(ctx, expiring("extended", 0, -time.Hour), expiring("kept", 0, -time.Hour),
		expiring("remade", 0, -time.Hour), expiring("soon", 0, time.Millisecond)))
	must.Succeed(t, s.Commit(ctx, expiring("extended", 1, time.Hour), store.Doc[int]{Key: key("kept"), Version: 1}.Put(),
		store.Doc[int]{Key: key("remade"), Version: 1}.Delete()))
	must.Succeed(t, s.Commit(ctx, store.Create(key("remade"), 0)))
	_, err := s.Add(ctx, key("counter"), 1, 0, now.Add(-time.Second))
	must.Succeed(t, err)

	for _, step := range []struct {
		after time.Duration
		want  string
	}{{0, "extended kept remade soon"}, {2 * time.Hour, "kept remade"}} {
		must.Succeed(t, s.Sweep(ctx, now.Add(step.after)))
		var left []string
		for _, record := range list(t, s) {
			left = append(left, record.SK)
		}
		if got := strings.Join(left, " "); got != step.want {
			t.Errorf("after %v: %q, want %q", step.after, got, step.want)
		}
	}
}

func TestASweepWithNothingToDoWritesNothing(t *testing.T) {
	s, now := open(t, tempFile(t)), time.Unix(2e9, 0)
	must.Succeed(t, s.Commit(t.Context(), store.Doc[int]{Key: key(1), Expires: now.Add(time.Minute)}.Put()))
	for i, writes := range []bool{true, false, true, false} { // to checkpoint, and two minutes on to delete
		before := s.recent.Load().next
		must.Succeed(t, s.Sweep(t.Context(), now.Add(time.Duration(i)*time.Minute)))
		if wrote := s.recent.Load().next != before; wrote != writes {
			t.Errorf("the sweep after %d minutes wrote: %t", i, wrote)
		}
	}
}

func TestALockedFileIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := tempFile(t)
		open(t, path)
		if _, err := Open(path); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), path) {
			t.Errorf("second open: %v", err)
		}
	})
}
