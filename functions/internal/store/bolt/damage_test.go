package bolt

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

var flips = flag.Int("flips", 200, "how many damaged copies of each file to try")

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must.Succeed(t, err)
	return data
}

// sample is a file with branches, long values, free pages, expiries and, if it was killed, a journal with deletions.
type sample struct {
	data    []byte
	records map[store.Key]store.Record
	// used is the bytes up to the end of the last page in use.
	used int
}

func samples(t *testing.T) map[string]sample {
	path, random, records := tempFile(t), rand.New(rand.NewPCG(1, 2)), map[store.Key]store.Record{}
	s := open(t, path)
	for round := range 6 {
		must.Succeed(t, s.Sweep(t.Context(), time.Unix(1, 0)))
		var writes []store.Write
		for _, n := range random.Perm(240)[:80] {
			k := store.Key{PK: fmt.Sprint("wallet#", n/4), SK: fmt.Sprint("slot", n%4)}
			record := store.Record{Key: k, Version: int64(round + 1), Data: bytes.Repeat([]byte{byte(n)}, 1+random.IntN(30)+n/239*9000)}
			if n%5 == 0 {
				record.Expires = time.Unix(2e9, 0).UTC()
			}
			write := store.Write{Record: record, If: records[k].Version, Delete: random.IntN(6) == 0}
			if writes, records[k] = append(writes, write), record; write.Delete {
				records[k] = store.Record{Key: k}
			}
		}
		must.Succeed(t, s.Commit(t.Context(), writes...))
	}
	var used int
	must.Succeed(t, s.db.View(func(tx *bbolt.Tx) error { used = int(tx.Size()); return nil }))
	killed := contents(t, path)
	must.Succeed(t, s.Close())
	return map[string]sample{"killed": {killed, records, used}, "closed": {contents(t, path), records, used}}
}

// refused reports whether Open refuses the data, and requires that it then changes nothing and that Verify agrees.
func refused(t *testing.T, path string, data []byte) (*Store, Report, bool) {
	t.Helper()
	must.Succeed(t, os.WriteFile(path, data, 0o600))
	report, err := Verify(path, nil)
	must.Succeed(t, err)
	s, err := Open(path)
	if err != nil && (!errors.Is(err, store.ErrDamaged) || !bytes.Equal(contents(t, path), data)) || report.Servable != (err == nil) {
		t.Fatalf("Open gives %v, Verify %+v, and the file must be unchanged", err, report)
	}
	return s, report, err != nil
}

func TestAFileCutAtAnyLengthIsRefusedUntouched(t *testing.T) {
	path, random := tempFile(t), rand.New(rand.NewPCG(5, 6))
	for name, sample := range samples(t) {
		lengths := []int{1, 100, len(sample.data) - 1}
		for n := 0; n < len(sample.data); n += 4096 {
			lengths = append(lengths, n, n+random.IntN(4096))
		}
		for _, n := range lengths {
			if _, _, no := refused(t, path, sample.data[:n]); !no {
				t.Fatalf("the %s file opens with %d bytes of %d", name, n, len(sample.data))
			}
		}
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	foreign, noise := tempFile(t), make([]byte, 1<<16)
	raw(t, foreign, func(tx *bbolt.Tx) { _, _ = tx.CreateBucket([]byte("accounts")) })
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, data := range map[string][]byte{"noise": noise, "zeros": make([]byte, 1<<16), "text": []byte("hello\n"), "another program's": contents(t, foreign)} {
		if _, _, no := refused(t, tempFile(t), data); !no {
			t.Errorf("%s opens", name)
		}
	}
}

// checkReads reads every record in each way. Each must be right or be refused as damaged, and the refusals are counted.
func checkReads(t *testing.T, s *Store, records map[store.Key]store.Record) (wrong string, refusals int) {
	for k, want := range records {
		got, err := s.Get(t.Context(), k)
		if errors.Is(err, store.ErrDamaged) {
			refusals++
			if err := s.Commit(t.Context(), store.Create(k, 0)); !errors.Is(err, store.ErrDamaged) {
				return fmt.Sprintf("writing over %v gives %v", k, err), 0
			}
		} else if err != nil || !reflect.DeepEqual(got, want) {
			return fmt.Sprintf("%v reads as %+v (%v)", k, got, err), 0
		}
		if k.SK != "slot0" {
			continue
		}
		var all []store.Record
		for slot := range 4 {
			if record := records[store.Key{PK: k.PK, SK: fmt.Sprint("slot", slot)}]; record.Version != 0 {
				all = append(all, record)
			}
		}
		query, skipper := store.Query{PK: k.PK, Limit: 10}, store.SkipDamaged(s)
		if listed, err := s.List(t.Context(), query); !errors.Is(err, store.ErrDamaged) && !reflect.DeepEqual(listed, all) {
			return fmt.Sprintf("%s lists %d records of %d (%v)", k.PK, len(listed), len(all), err), 0
		}
		if listed, err := skipper.List(t.Context(), query); err != nil || len(listed)+len(skipper.Skipped()) < len(all) {
			return fmt.Sprintf("%s has a gap without a name (%v)", k.PK, err), 0
		}
	}
	return "", refusals
}

func TestAChangedByteIsRefusedOrHarmless(t *testing.T) {
	path := tempFile(t)
	for name, sample := range samples(t) {
		random, outcomes := rand.New(rand.NewPCG(7, 8)), map[string]int{}
		for range *flips {
			data, at := bytes.Clone(sample.data), random.IntN(sample.used)
			switch random.IntN(4) {
			case 0:
				at -= at%4096 - random.IntN(96) // Few bytes are headers, and they matter most.
			case 1, 2:
				for data[at] == 0 {
					at = random.IntN(sample.used)
				}
			}
			data[at] ^= []byte{1 << random.IntN(8), byte(1 + random.IntN(255))}[random.IntN(2)]
			s, report, no := refused(t, path, data)
			if no {
				outcomes["file refused"]++
				continue
			}
			// A checkpoint and a sweep must not hide the damage or spread it.
			for range 2 {
				wrong, refusals := checkReads(t, s, sample.records)
				if wrong != "" || refusals > 0 && len(report.Damaged) != 1 {
					t.Fatalf("byte %d of the %s file: %s; %d refusals; %+v", at, name, wrong, refusals, report)
				}
				must.Succeed(t, s.Sweep(t.Context(), time.Unix(2e9-1, 0)))
			}
			must.Succeed(t, s.Close())
			if after, err := Verify(path, nil); err != nil || !after.Servable || len(after.Damaged) != len(report.Damaged) {
				t.Fatalf("byte %d of the %s file: %+v became %+v (%v)", at, name, report, after, err)
			}
			outcomes[[]string{"harmless", "record refused"}[len(report.Damaged)]]++
		}
		if t.Log(name, outcomes); len(outcomes) != 3 {
			t.Errorf("the %s file met only %v", name, outcomes)
		}
	}
}

func TestAFaultWhileRunningIsAnErrorAndStopsAllWrites(t *testing.T) {
	sample := samples(t)["closed"]
	wipe := func(file *os.File) error {
		_, err := file.WriteAt(make([]byte, len(sample.data)-2*os.Getpagesize()), int64(2*os.Getpagesize()))
		return err
	}
	for name, harm := range map[string]func(*os.File) error{
		"emptied": func(file *os.File) error { return file.Truncate(0) },
		"cut":     func(file *os.File) error { return file.Truncate(int64(2 * os.Getpagesize())) },
		"wiped":   wipe,
	} {
		for _, readFirst := range []bool{true, false} {
			path := tempFile(t)
			s, _, _ := refused(t, path, sample.data)
			must.Succeed(t, harm(s.file))
			harmed := contents(t, path)
			read := store.ErrDamaged
			if readFirst {
				_, read = s.Get(t.Context(), key(1))
			}
			written := s.Commit(t.Context(), store.Create(key(1), 1))
			_, _, scanned := s.Scan(t.Context(), "", 10)
			for i, err := range []error{read, written, scanned, s.Close()} {
				if !errors.Is(err, store.ErrDamaged) {
					t.Errorf("%s: call %d gives %v", name, i, err)
				}
			}
			if !bytes.Equal(contents(t, path), harmed) || !strings.Contains(written.Error(), path) {
				t.Errorf("%s: the file was written to, or is not named in %q", name, written)
			}
		}
	}
}

func TestACrashDuringTheFirstStartLeavesNothingInTheWay(t *testing.T) {
	path := tempFile(t)
	must.Succeed(t, os.WriteFile(filepath.Join(filepath.Dir(path), tempPrefix(path)+"123"), []byte("half"), 0o600))
	must.Succeed(t, open(t, path).Close())
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || verified(t, path).Records != 0 {
		t.Errorf("the folder has %v", left)
	}

	// This is what an earlier release left if it was killed before its first commit.
	path = tempFile(t)
	db, err := bbolt.Open(path, 0o600, nil)
	must.Succeed(t, err)
	must.Succeed(t, db.Close())
	must.Succeed(t, open(t, path).Commit(t.Context(), store.Create(key(1), 1)))
}

// A sound file must never be refused, whatever shape deletions have given its tree.
func TestATreeThatGrowsAndEmptiesAlwaysVerifies(t *testing.T) {
	s, random, stored := open(t, tempFile(t)), rand.New(rand.NewPCG(9, 10)), map[int]int64{}
	for round := range 24 {
		from, span, deleting := random.IntN(3000), 100*(1+random.IntN(20)), round%3 == 2
		if round%12 == 11 {
			from, span = 0, 5000
		}
		for ; span > 0; span -= store.MaxWrites {
			var writes []store.Write
			for range store.MaxWrites {
				record := store.Record{Key: key(fmt.Sprintf("%0150d", from)), Version: 1, Data: make([]byte, random.IntN(200))}
				writes = append(writes, store.Write{Record: record, If: stored[from], Delete: deleting})
				if stored[from] = 1; deleting {
					delete(stored, from)
				}
				from++
			}
			must.Succeed(t, s.Commit(t.Context(), writes...))
		}
		if report := verified(t, crash(t, s)); report.Records != len(stored) {
			t.Fatalf("round %d: %d records, want %d", round, report.Records, len(stored))
		}
	}
}
