package bolt

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

// crash returns a copy of the file as it is now, as the next start would find it after the process was killed.
func crash(t *testing.T, s *Store) string {
	data, err := os.ReadFile(s.db.Path())
	must.Succeed(t, err)
	path := tempFile(t)
	must.Succeed(t, os.WriteFile(path, data, 0o600))
	return path
}

func journalLength(t *testing.T, db *bbolt.DB) (n int) {
	must.Succeed(t, db.View(func(tx *bbolt.Tx) error { n = tx.Bucket(journalBucket).Stats().KeyN; return nil }))
	return n
}

func TestReadsAgreeWithAMapAcrossCheckpointsAndCrashes(t *testing.T) {
	random, s, ctx := rand.New(rand.NewPCG(3, 4)), open(t, tempFile(t)), t.Context()
	want := map[string]int64{}
	show := func(records []store.Record) (text string) {
		for _, record := range records {
			text += fmt.Sprint(record.SK, "=", record.Version, " ")
		}
		return text
	}
	for step := range 600 {
		k := key(string(rune('a' + random.IntN(12))))
		write := store.Write{Record: store.Record{Key: k, Version: int64(step + 1)}, If: want[k.SK], Delete: random.IntN(3) == 0}
		must.Succeed(t, s.Commit(ctx, write))
		if want[k.SK] = write.Version; write.Delete {
			delete(want, k.SK)
		}
		switch random.IntN(20) {
		case 0, 1:
			must.Succeed(t, s.Sweep(ctx, time.Now()))
		case 2:
			s = open(t, crash(t, s))
		}

		var all, listed []store.Record
		for _, sk := range slices.Sorted(maps.Keys(want)) {
			all = append(all, store.Record{Key: key(sk), Version: want[sk]})
		}
		query := store.Query{PK: "p", After: string(rune('a' + random.IntN(12))), Limit: 1 + random.IntN(8), Reverse: random.IntN(2) == 0}
		for _, record := range all {
			if record.SK != query.After && (record.SK < query.After) == query.Reverse {
				listed = append(listed, record)
			}
		}
		if query.Reverse {
			slices.Reverse(listed)
		}
		got, err := s.List(ctx, query)
		must.Succeed(t, err)
		if expected := show(listed[:min(len(listed), query.Limit)]); show(got) != expected {
			t.Fatalf("step %d: %+v lists %s, want %s", step, query, show(got), expected)
		}
		got, _, err = s.Scan(ctx, "", 100)
		must.Succeed(t, err)
		if show(got) != show(all) {
			t.Fatalf("step %d: a scan gives %s, want %s", step, show(got), show(all))
		}
	}
}

// A reader that meets a checkpoint must find every acknowledged record, in the journal or in the tree.
func TestTheJournalStaysShortAndReadersMissNothing(t *testing.T) {
	const commits = 3 * foldRecords / store.MaxWrites
	s, acknowledged := open(t, tempFile(t)), make(chan int, commits)
	go func() {
		defer close(acknowledged)
		for commit := range commits {
			var writes []store.Write
			for i := range store.MaxWrites {
				writes = append(writes, store.Create(key(commit*store.MaxWrites+i), i))
			}
			if err := s.Commit(t.Context(), writes...); err != nil {
				t.Error(err)
			}
			acknowledged <- (commit + 1) * store.MaxWrites
		}
	}()
	for least := range acknowledged {
		if got, waiting := len(list(t, s)), journalLength(t, s.db); got < least || waiting > foldRecords+store.MaxWrites {
			t.Errorf("%d records of %d acknowledged, with %d in the journal", got, least, waiting)
		}
	}
	for i := range 2 * foldBytes / (300 << 10) {
		must.Succeed(t, s.Commit(t.Context(), store.Create(key(fmt.Sprint("large", i)), strings.Repeat("x", 300<<10))))
		if size := s.recent.Load().size; size > foldBytes+store.MaxRecordBytes {
			t.Fatalf("the journal holds %d bytes", size)
		}
	}
}
