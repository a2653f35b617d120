//go:build bench

package bolt

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// TestBenchGroupCommit writes commits shaped like a claim: three new records at random keys, flushed to disk.
func TestBenchGroupCommit(t *testing.T) {
	direct := func(run func(func(*bbolt.Tx) error) error, writes []store.Write) error {
		return run(func(tx *bbolt.Tx) error {
			for _, w := range writes {
				k := encodeKey(w.Key)
				if err := tableOf(tx, &recent{}).place(k, encodeValue(k, w.Record)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	fmt.Printf("%-24s %14s %14s\n", "bbolt commits a second", "1 writer", "200 writers")
	for _, way := range []struct {
		name   string
		commit func(*Store, []store.Write) error
	}{
		{"group commit", func(s *Store, w []store.Write) error { return s.Commit(t.Context(), w...) }},
		{"baseline: DB.Update", func(s *Store, w []store.Write) error { return direct(s.db.Update, w) }},
		{"baseline: DB.Batch", func(s *Store, w []store.Write) error { return direct(s.db.Batch, w) }},
	} {
		fmt.Printf("%-24s %14.0f %14.0f\n", way.name, commitRate(t, 1, way.commit), commitRate(t, 200, way.commit))
	}
}

func commitRate(t *testing.T, writers int, commit func(*Store, []store.Write) error) float64 {
	s, began, coupon := open(t, tempFile(t)), time.Now(), strings.Repeat("x", 600)
	var done atomic.Int64
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for ; time.Since(began) < time.Second; done.Add(1) {
				writes := []store.Write{
					store.Create(key(rand.Text()), coupon), store.Create(key(rand.Text()), 1), store.Create(key(rand.Text()), 1),
				}
				if err := commit(s, writes); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	rate := float64(done.Load()) / time.Since(began).Seconds()
	if got := len(list(t, s)); got != 3*int(done.Load()) {
		t.Errorf("%d records from %d commits", got, done.Load())
	}
	return rate
}
