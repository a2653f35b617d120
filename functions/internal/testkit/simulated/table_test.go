package simulated

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
)

func create(pk string, size int) store.Write {
	return store.Create(store.Key{PK: pk, SK: "s"}, strings.Repeat("x", size))
}

func TestCosts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(NewMemory())
		large := store.Doc[string]{Key: create("large", 0).Key, Version: 1}
		for _, step := range []struct {
			name   string
			writes []store.Write
			units  int64
			err    error
		}{
			{"a small write", []store.Write{create("a", 1)}, 1, nil},
			{"a write of 5 KB", []store.Write{create("large", 5000)}, 5, nil},
			{"a transaction", []store.Write{create("b", 1), create("c", 1500)}, 6, nil},
			{"a failed condition", []store.Write{create("b", 1), create("d", 1)}, 4, store.ErrConflict},
			{"deleting 5 KB", []store.Write{large.Delete()}, 5, nil},
		} {
			var meter Meter
			began := time.Now()
			err := table.Commit(WithMeter(t.Context(), &meter), step.writes...)
			if !errors.Is(err, step.err) || meter.WriteUnits.Load() != step.units || time.Since(began) != Latency {
				t.Errorf("%s: %d units in %v: %v", step.name, meter.WriteUnits.Load(), time.Since(began), err)
			}
		}
	})
}

func TestOnePartitionKeyIsThrottledAndManyAreNot(t *testing.T) {
	for _, tc := range []struct{ keys, writes, reads int64 }{{1, 3 * writeRate, 3 * readRate}, {10, 10_000, 10_000}} {
		synctest.Test(t, func(t *testing.T) {
			var meter Meter
			var calls sync.WaitGroup
			table, ctx := New(NewMemory()), WithMeter(t.Context(), &meter)
			for i := range int64(10_000) { // 5,000 a second for two seconds, on top of one second saved up
				key := store.Key{PK: fmt.Sprint(i % tc.keys), SK: "s"}
				calls.Go(func() { _, _ = table.Add(ctx, key, 1, 0, time.Time{}) })
				calls.Go(func() { _, _ = table.Get(ctx, key) })
				time.Sleep(time.Second / 5000)
			}
			calls.Wait()
			writes, reads := meter.WriteUnits.Load(), meter.ReadUnits.Load()
			if writes > tc.writes || writes < tc.writes-1 || reads > tc.reads || reads < tc.reads-1 ||
				meter.Throttled.Load() != 20_000-writes-reads {
				t.Errorf("%+v: %d writes, %d reads, %d throttled", tc, writes, reads, meter.Throttled.Load())
			}
		})
	}
}

func TestATransactionRefusesOtherWritesToItsRecords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table, ctx := New(NewMemory()), t.Context()
		var calls sync.WaitGroup
		expect := func(want error, writes ...store.Write) {
			calls.Go(func() {
				if err := table.Commit(ctx, writes...); !errors.Is(err, want) {
					t.Errorf("%v: %v, want %v", writes[0].Key, err, want)
				}
			})
			time.Sleep(time.Millisecond)
		}
		expect(nil, create("a", 1), create("b", 1))
		expect(store.ErrBusy, create("c", 1), create("b", 1))
		expect(store.ErrBusy, create("a", 1))
		expect(nil, create("d", 1), create("c", 1))
		calls.Wait()
		expect(store.ErrConflict, create("e", 1), create("b", 1))
		calls.Wait()
	})
}
