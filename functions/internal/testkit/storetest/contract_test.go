package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/store"
)

var never time.Time

func key(pk, sk string) store.Key { return store.Key{PK: pk, SK: sk} }

func put(k store.Key, over int64, data string) store.Write {
	return store.Write{Record: store.Record{Key: k, Version: over + 1, Data: []byte(data)}, If: over}
}

func remove(k store.Key, version int64) store.Write {
	return store.Write{Record: store.Record{Key: k}, If: version, Delete: true}
}

func commit(t *testing.T, s store.Store, want error, writes ...store.Write) {
	t.Helper()
	if err := s.Commit(t.Context(), writes...); !errors.Is(err, want) {
		t.Fatalf("commit: %v, want %v", err, want)
	}
}

func holds(t *testing.T, s store.Store, k store.Key, version int64, data string) {
	t.Helper()
	got, err := s.Get(t.Context(), k)
	if err != nil || got.Key != k || got.Version != version || string(got.Data) != data {
		t.Fatalf("%v is %v version %d %.20q (%v), want version %d %.20q", k, got.Key, got.Version, got.Data, err, version, data)
	}
}

func sortKeys(t *testing.T, s store.Store, query store.Query) string {
	t.Helper()
	records, err := s.List(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, record := range records {
		keys = append(keys, record.SK)
	}
	return strings.Join(keys, " ")
}

func scanAll(t *testing.T, s store.Store, limit int) map[store.Key]store.Record {
	t.Helper()
	all := map[store.Key]store.Record{}
	for cursor := ""; ; {
		records, next, err := s.Scan(t.Context(), cursor, limit)
		if err != nil || len(records) > limit {
			t.Fatalf("scan gave %d records for a limit of %d: %v", len(records), limit, err)
		}
		for _, record := range records {
			if _, twice := all[record.Key]; twice {
				t.Fatalf("scan gave %v twice", record.Key)
			}
			all[record.Key] = record
		}
		if cursor = next; cursor == "" {
			return all
		}
	}
}

func writesAreConditional(t *testing.T, s store.Store) {
	k := key("p", "s")
	holds(t, s, k, 0, "")
	commit(t, s, store.ErrConflict, put(k, 1, "not there yet"))
	commit(t, s, store.ErrConflict, remove(k, 1))
	commit(t, s, nil, remove(k, 0))
	commit(t, s, nil, put(k, 0, "one"))
	commit(t, s, store.ErrConflict, put(k, 0, "taken"))
	commit(t, s, store.ErrConflict, remove(k, 0))
	commit(t, s, nil, put(k, 1, "two"))
	commit(t, s, store.ErrConflict, put(k, 1, "stale"))
	holds(t, s, k, 2, "two")
	commit(t, s, nil, remove(k, 2))
	holds(t, s, k, 0, "")
}

func commitIsAllOrNothing(t *testing.T, s store.Store) {
	a, b, c := key("a", "1"), key("b", "1"), key("c", "1")
	commit(t, s, nil, put(a, 0, "a"), put(b, 0, "b"))
	commit(t, s, store.ErrConflict, put(c, 0, "c"), remove(a, 1), put(b, 7, "stale"))
	holds(t, s, a, 1, "a")
	holds(t, s, c, 0, "")
	commit(t, s, nil, put(c, 0, "c"), remove(a, 1), put(b, 1, "new"))
	holds(t, s, a, 0, "")
	holds(t, s, b, 2, "new")
	holds(t, s, c, 1, "c")
}

func recordsComeBackExactly(t *testing.T, s store.Store) {
	for _, want := range []store.Record{
		{Key: key("连连看", "🎮 #/\\\"\x00"), Version: 1<<63 - 1, Data: []byte{0, 0xff, 0xfe, '\n'}},
		{Key: key("no data", "s"), Version: -3},
		{Key: key("expired but not swept", "s"), Version: 1, Expires: time.Unix(1_000_000_000, 0).UTC()},
		{Key: key(strings.Repeat("p", 2048), strings.Repeat("s", 1024)), Version: 1},
	} {
		written := want
		if !want.Expires.IsZero() {
			written.Expires = want.Expires.Add(999 * time.Millisecond)
		}
		commit(t, s, nil, store.Write{Record: written})
		if got, err := s.Get(t.Context(), want.Key); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}

func listKeepsToOnePartitionInByteOrder(t *testing.T, s store.Store) {
	writes := []store.Write{put(key("a", "bz"), 0, ""), put(key("aa", "x"), 0, ""), put(key("ac", "x"), 0, "")}
	for _, sk := range []string{"b", "10", "🎮", "B", "9", "～", "ba"} {
		writes = append(writes, put(key("ab", sk), 0, ""))
	}
	commit(t, s, nil, writes...)
	for query, want := range map[store.Query]string{
		{PK: "ab", Limit: 99}:                             "10 9 B b ba ～ 🎮",
		{PK: "ab", Limit: 2}:                              "10 9",
		{PK: "ab", Limit: 2, After: "B"}:                  "b ba",
		{PK: "ab", Limit: 99, After: "c"}:                 "～ 🎮",
		{PK: "ab", Limit: 99, After: "🎮"}:                 "",
		{PK: "ab", Limit: 99, Reverse: true}:              "🎮 ～ ba b B 9 10",
		{PK: "ab", Limit: 2, Reverse: true, After: "b"}:   "B 9",
		{PK: "ab", Limit: 2, Reverse: true, After: "c"}:   "ba b",
		{PK: "ab", Limit: 99, Reverse: true, After: "10"}: "",
		{PK: "ac", Limit: 99, Reverse: true}:              "x",
		{PK: "a", Limit: 99}:                              "bz",
		{PK: "none", Limit: 99, Reverse: true}:            "",
	} {
		if got := sortKeys(t, s, query); got != want {
			t.Errorf("%+v lists %q, want %q", query, got, want)
		}
	}
}

func largeRecordsAreListedAndScannedPastOnePage(t *testing.T, s store.Store) {
	data := strings.Repeat("x", 280<<10)
	for i := range 16 {
		commit(t, s, nil, put(key("p", fmt.Sprintf("%x", i)), 0, data))
	}
	if got := sortKeys(t, s, store.Query{PK: "p", Limit: 7}); got != "0 1 2 3 4 5 6" {
		t.Errorf("listed %q", got)
	}
	if got := len(scanAll(t, s, 100)); got != 16 {
		t.Errorf("scanned %d records of 16", got)
	}
	holds(t, s, key("p", "f"), 1, data)
}

func counters(t *testing.T, s store.Store) {
	k, expires := key("counter", "s"), time.Unix(2_000_000_000, 0).UTC()
	for _, step := range []struct {
		n, limit, sum int64
		err           error
	}{
		{4, 3, 0, store.ErrLimit}, {3, 3, 3, nil}, {1, 3, 0, store.ErrLimit}, {5, 0, 8, nil},
		{-1, 3, 0, store.ErrLimit}, {-9, 3, -1, nil}, {4, 3, 3, nil}, {0, 3, 3, nil}, {-3, 0, 0, nil},
	} {
		if sum, err := s.Add(t.Context(), k, step.n, step.limit, expires); sum != step.sum || !errors.Is(err, step.err) {
			t.Fatalf("%+v gave %d, %v", step, sum, err)
		}
	}
	if got := sortKeys(t, s, store.Query{PK: k.PK, Limit: 9}); got != "s" {
		t.Errorf("a counter at 0 lists as %q", got)
	}
	if got, want := scanAll(t, s, 9)[k], (store.Record{Key: k, Expires: expires}); !reflect.DeepEqual(got, want) {
		t.Errorf("a counter at 0 scans as %+v", got)
	}
	commit(t, s, nil, put(k, 0, "a counter at 0 passes for absent"))
}

// race runs try in many goroutines at once, and returns how many got through rather than meet the refusal.
func race(t *testing.T, refusal error, try func(i int) error) int {
	var through atomic.Int64
	var racers sync.WaitGroup
	for i := range 24 {
		racers.Go(func() {
			if err := try(i); err == nil {
				through.Add(1)
			} else if !errors.Is(err, refusal) {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	return int(through.Load())
}

func oneRacerTakesEachRecord(t *testing.T, s store.Store) {
	commit(t, s, nil, put(key("unit", "0"), 0, ""), put(key("unit", "1"), 0, ""), put(key("unit", "2"), 0, ""))
	winners := race(t, store.ErrConflict, func(i int) error {
		return s.Commit(t.Context(), put(key("coupon", fmt.Sprint(i)), 0, ""), remove(key("unit", fmt.Sprint(i%3)), 1))
	})
	if left := len(scanAll(t, s, 99)); winners != 3 || left != 3 {
		t.Errorf("3 units gave %d winners and %d records", winners, left)
	}
}

func racersStopAtACountersLimit(t *testing.T, s store.Store) {
	k := key("counter", "s")
	if through := race(t, store.ErrLimit, func(int) error {
		_, err := s.Add(t.Context(), k, 1, 10, never)
		return err
	}); through != 10 {
		t.Errorf("%d additions got through a limit of 10", through)
	}
	holds(t, s, k, 10, "")
}

func dynamoDBsLimitsHold(t *testing.T, s store.Store) {
	ctx, k := t.Context(), key("p", "s")
	many := func(n, size int) (writes []store.Write) {
		for i := range n {
			writes = append(writes, put(key("many", fmt.Sprint(i)), 0, string(bytes.Repeat([]byte{'x'}, size))))
		}
		return writes
	}
	second := func(_ any, err error) error { return err }
	third := func(_, _ any, err error) error { return err }
	for name, err := range map[string]error{
		"no writes":       s.Commit(ctx),
		"too many writes": s.Commit(ctx, many(store.MaxWrites+1, 1)...),
		"a large record":  s.Commit(ctx, many(1, store.MaxRecordBytes)...),
		"a large commit":  s.Commit(ctx, many(14, 300<<10)...),
		"a key twice":     s.Commit(ctx, put(k, 0, ""), remove(k, 0)),
		"a long key":      s.Commit(ctx, put(key("p", strings.Repeat("s", 1025)), 0, "")),
		"get, no key":     second(s.Get(ctx, key("p", ""))),
		"add, no key":     second(s.Add(ctx, key("", "s"), 1, 0, never)),
		"list, no key":    second(s.List(ctx, store.Query{Limit: 1})),
		"list, no limit":  second(s.List(ctx, store.Query{PK: "p"})),
		"scan, no limit":  third(s.Scan(ctx, "", 0)),
		"scan, no cursor": third(s.Scan(ctx, "not a cursor", 1)),
	} {
		if !errors.Is(err, store.ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
	commit(t, s, nil, many(store.MaxWrites, 1)...)
	if got := len(scanAll(t, s, 30)); got != store.MaxWrites {
		t.Errorf("%d records, want only the %d of the valid commit", got, store.MaxWrites)
	}
}

func anEndedContextWritesNothing(t *testing.T, s store.Store) {
	k := key("p", "s")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, addErr := s.Add(ctx, k, 1, 0, never)
	_, getErr := s.Get(ctx, k)
	errs := []error{s.Commit(ctx, put(k, 0, "")), addErr, getErr}
	if slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, store.ErrBusy) }) {
		t.Errorf("errors: %v", errs)
	}
	holds(t, s, k, 0, "")
}
