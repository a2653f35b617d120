package storetest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/store"
)

// randomCallsAgreeWithAMap plays seeded random calls on the store and on a map that spells out the contract.
func randomCallsAgreeWithAMap(t *testing.T, s store.Store) {
	random := rand.New(rand.NewPCG(1, 2))
	want := map[store.Key]store.Record{}
	anyKey := func() store.Key { return key(fmt.Sprint("p", random.IntN(3)), fmt.Sprint(random.IntN(6))) }
	anyExpiry := func() time.Time {
		return []time.Time{never, time.Unix(2e9+random.Int64N(9), 0).UTC()}[random.IntN(2)]
	}

	randomCommit := func(step int) {
		var verdict error
		writes := map[store.Key]store.Write{}
		for range 1 + random.IntN(3) {
			k := anyKey()
			w := put(k, want[k].Version+int64(random.IntN(8)/7), fmt.Sprint(step))
			w.Expires, w.Delete = anyExpiry(), random.IntN(4) == 0
			writes[k] = w
		}
		for k, w := range writes {
			if w.If != want[k].Version {
				verdict = store.ErrConflict
			}
		}
		commit(t, s, verdict, slices.Collect(maps.Values(writes))...)
		if verdict != nil {
			return
		}
		for k, w := range writes {
			if want[k] = w.Record; w.Delete {
				delete(want, k)
			}
		}
	}
	randomAdd := func() {
		k, n, limit := anyKey(), random.Int64N(7)-3, random.Int64N(5)
		counter := store.Record{Key: k, Version: want[k].Version + n, Data: want[k].Data, Expires: anyExpiry()}
		sum, err := s.Add(t.Context(), k, n, limit, counter.Expires)
		if limit > 0 && counter.Version > limit {
			if !errors.Is(err, store.ErrLimit) {
				t.Fatalf("a sum of %d past %d: %v", counter.Version, limit, err)
			}
			return
		}
		if want[k] = counter; err != nil || sum != counter.Version {
			t.Fatalf("sum %d (%v), want %d", sum, err, counter.Version)
		}
	}
	randomList := func() {
		from := anyKey()
		query := store.Query{PK: from.PK, After: from.SK, Limit: 1 + random.IntN(4), Reverse: random.IntN(2) == 0}
		var keys []string
		for k := range want {
			if k.PK == from.PK && k.SK != from.SK && (k.SK < from.SK) == query.Reverse {
				keys = append(keys, k.SK)
			}
		}
		if slices.Sort(keys); query.Reverse {
			slices.Reverse(keys)
		}
		if got := sortKeys(t, s, query); got != strings.Join(keys[:min(len(keys), query.Limit)], " ") {
			t.Fatalf("%+v lists %q of %q", query, got, keys)
		}
	}

	for step := range 100 {
		randomCommit(step)
		randomAdd()
		randomList()
		if step%20 == 19 {
			if got := scanAll(t, s, 1+random.IntN(9)); !reflect.DeepEqual(got, want) {
				t.Fatalf("step %d: the store holds %v, want %v", step, got, want)
			}
		}
	}
}
