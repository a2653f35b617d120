package bolt

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

// The bytes are spelled out, since files that earlier releases wrote have them.
const (
	oldVersion7 = "\x00\x00\x00\x00\x00\x00\x00\x07"
	oldNever    = "\x00\x00\x00\x00\x00\x00\x00\x00"
	oldExpiry   = "\x00\x00\x00\x00\x77\x35\x94\x00"
	oldFormat   = "\x00\x04metaformat"
)

func raw(t *testing.T, path string, work func(*bbolt.Tx)) {
	t.Helper()
	db, err := bbolt.Open(path, 0o600, nil)
	must.Succeed(t, err)
	must.Succeed(t, db.Update(func(tx *bbolt.Tx) error { work(tx); return nil }))
	must.Succeed(t, db.Close())
}

// killedOldFile makes the file of a release from before checksums that was killed with a full journal. Its records
// are numbered from 00000, and it has changed the first 3,000 and deleted the one called gone.
func killedOldFile(t *testing.T, records int, format string) string {
	path := tempFile(t)
	raw(t, path, func(tx *bbolt.Tx) {
		put := func(bucket, k, v string) {
			b, err := tx.CreateBucketIfNotExists([]byte(bucket))
			must.Succeed(t, err)
			must.Succeed(t, b.Put([]byte(k), []byte(v)))
		}
		place := int64(0)
		appendOld := func(k, v string) { place++; put("journal", string(numbered(place, []byte(k))), v) }
		put("records", oldFormat, oldVersion7+oldNever+"2")
		appendOld(oldFormat, oldVersion7+oldNever+format)
		for i := range records {
			k := fmt.Sprintf("\x00\x01p%05d", i)
			if put("records", k, oldVersion7+oldNever+"tree"); i < 3000 {
				appendOld(k, oldVersion7+oldNever+"journal")
			}
		}
		put("records", "\x00\x01pgone", oldVersion7+oldNever)
		appendOld("\x00\x01pgone", "")
		put("records", "\x00\x01qexpiring", oldVersion7+oldExpiry)
		put("expiries", oldExpiry+"\x00\x01qexpiring", "")
	})
	return path
}

func verified(t *testing.T, path string) Report {
	t.Helper()
	report, err := Verify(path, nil)
	must.Succeed(t, err)
	if len(report.Faults)+len(report.Damaged) > 0 || !report.Servable {
		t.Fatalf("%+v", report)
	}
	return report
}

func TestAnOldFileOpensWholeAndGainsChecksumsAcrossCrashes(t *testing.T) {
	const records = 12_000
	path, ctx := killedOldFile(t, records, "1"), t.Context()
	if report := verified(t, path); report.Records != records+2 || report.Unchecked != records+2 {
		t.Fatalf("before: %+v", report)
	}
	for left := records; left > 0; {
		s := open(t, path)
		forward := list(t, s)
		backward, err := s.List(ctx, store.Query{PK: "p", Limit: 1 << 20, Reverse: true})
		must.Succeed(t, err)
		if slices.Reverse(backward); len(forward) != records || len(backward) != records {
			t.Fatalf("%d records forward and %d backward", len(forward), len(backward))
		}
		for i, record := range forward {
			want := []string{"journal", "tree"}[min(i/3000, 1)]
			if record.SK != fmt.Sprintf("%05d", i) || backward[i].SK != record.SK || string(record.Data) != want || record.Version != 7 {
				t.Fatalf("record %d is %+v", i, record)
			}
		}
		if stamp, err := store.Load[int](ctx, s, store.FormatKey); stamp.Value != 1 {
			t.Fatalf("the format is %d (%v)", stamp.Value, err)
		}
		path = crash(t, s)
		report := verified(t, path)
		if report.Records != records+2 || report.Unchecked >= left || left == records && report.Unchecked == 0 {
			t.Fatalf("a start should take one step, but with %d left it gave %+v", left, report)
		}
		left = report.Unchecked
	}
	s := open(t, path)
	must.Succeed(t, s.Sweep(ctx, time.Unix(2e9+1, 0)))
	must.Succeed(t, s.Close())
	if report := verified(t, path); report.Records != records+1 {
		t.Errorf("after the sweep: %+v", report)
	}
	raw(t, path, func(tx *bbolt.Tx) {
		if old := tx.Bucket([]byte("records")); old.Stats().KeyN != 1 || string(old.Get([]byte(oldFormat))[16:]) != "2" {
			t.Error("an earlier release would not find format 2 alone")
		}
	})
}

func TestWritesDuringTheMigrationAreKept(t *testing.T) {
	const records = 15_000
	path, ctx := killedOldFile(t, records, "2"), t.Context()
	s := open(t, path)
	var writers sync.WaitGroup
	for i := records - 1; i >= 0; i -= 25 {
		writers.Go(func() {
			write := store.Write{Record: store.Record{Key: key(fmt.Sprintf("%05d", i)), Version: 8}, If: 7, Delete: i%2 == 0}
			if err := s.Commit(ctx, write); err != nil {
				t.Error(err)
			}
		})
	}
	must.Succeed(t, s.AddChecksums(ctx, time.Now()))
	writers.Wait()
	must.Succeed(t, s.Close())
	versions := map[int64]int{}
	for _, record := range list(t, open(t, path)) {
		versions[record.Version]++
	}
	if versions[8] != records/50 || versions[7] != records-records/25 {
		t.Errorf("records by version: %v", versions)
	}
}
