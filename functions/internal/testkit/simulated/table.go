// Package simulated wraps a store in the behaviour that DynamoDB documents and moto lacks: latency, limits on each
// partition key, and cancelled transactions. It sleeps, so it is meant for the virtual time of testing/synctest.
package simulated

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"playoff/functions/internal/store"
)

// Latency is how long every call takes.
const Latency = 10 * time.Millisecond

// A partition key's units a second, and the bytes that one unit pays for.
const (
	writeRate, writeUnitBytes = 1000, 1 << 10
	readRate, readUnitBytes   = 3000, 4 << 10
)

var (
	errThrottled = fmt.Errorf("%w: a partition is throttled", store.ErrBusy)
	errCancelled = fmt.Errorf("%w: a record is in another transaction", store.ErrBusy)
)

// Table is a store.Store that behaves like a DynamoDB table. Reads and lone writes take effect halfway through their
// call. A transaction costs double and holds its records for the whole call, refusing every other write to them.
type Table struct {
	inner         store.Store
	mu            sync.Mutex
	reads, writes allowance
	held          map[store.Key]bool
}

// New wraps inner, which should answer at once.
func New(inner store.Store) *Table {
	return &Table{inner: inner, reads: newAllowance(readRate), writes: newAllowance(writeRate), held: map[store.Key]bool{}}
}

func units(size, unitBytes int) int { return max(1, (size+unitBytes-1)/unitBytes) }

// Get implements store.Store.
func (t *Table) Get(ctx context.Context, key store.Key) (store.Record, error) {
	records, err := t.read(ctx, key.PK, func() ([]store.Record, error) {
		record, err := t.inner.Get(ctx, key)
		return []store.Record{record}, err
	})
	if err != nil {
		return store.Record{}, err
	}
	return records[0], nil
}

// List implements store.Store.
func (t *Table) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	return t.read(ctx, query.PK, func() ([]store.Record, error) { return t.inner.List(ctx, query) })
}

// Scan implements store.Store. It is limited as if it read one partition of its own.
func (t *Table) Scan(ctx context.Context, cursor string, limit int) (records []store.Record, next string, err error) {
	records, err = t.read(ctx, "", func() (page []store.Record, err error) {
		page, next, err = t.inner.Scan(ctx, cursor, limit)
		return page, err
	})
	return records, next, err
}

func (t *Table) read(ctx context.Context, pk string, call func() ([]store.Record, error)) ([]store.Record, error) {
	meter := meterOf(ctx)
	meter.Calls.Add(1)
	time.Sleep(Latency / 2)
	defer time.Sleep(Latency / 2)
	records, err := call()
	if err != nil {
		return nil, err
	}
	size := 0
	for _, record := range records {
		size += record.Size()
	}
	cost := units(size, readUnitBytes)
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.reads.spend(map[string]int{pk: cost}) {
		meter.Throttled.Add(1)
		return nil, errThrottled
	}
	meter.ReadUnits.Add(int64(cost))
	return records, nil
}

// Commit implements store.Store.
func (t *Table) Commit(ctx context.Context, writes ...store.Write) error {
	if err := store.CheckCommit(writes); err != nil {
		return err
	}
	var err error
	if len(writes) == 1 {
		err = t.writeAlone(ctx, writes, func() error { return t.inner.Commit(ctx, writes...) })
	} else {
		err = t.transact(ctx, writes)
	}
	if errors.Is(err, store.ErrConflict) {
		meterOf(ctx).Conflicts.Add(1)
	}
	return err
}

// Add implements store.Store.
func (t *Table) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (sum int64, err error) {
	err = t.writeAlone(ctx, []store.Write{{Record: store.Record{Key: key}}}, func() (err error) {
		sum, err = t.inner.Add(ctx, key, n, limit, expires)
		return err
	})
	return sum, err
}

func (t *Table) writeAlone(ctx context.Context, writes []store.Write, apply func() error) error {
	time.Sleep(Latency / 2)
	defer time.Sleep(Latency / 2)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.admit(ctx, writes, 1); err != nil {
		return err
	}
	return apply()
}

func (t *Table) transact(ctx context.Context, writes []store.Write) error {
	hold := func(held bool) {
		for _, w := range writes {
			t.held[w.Key] = held
		}
	}
	t.mu.Lock()
	err := t.admit(ctx, writes, 2)
	if err == nil {
		hold(true)
	}
	t.mu.Unlock()
	time.Sleep(Latency)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	hold(false)
	return t.inner.Commit(ctx, writes...)
}

// admit charges for the writes, each by the larger of its record before and after, and says whether they may go on.
func (t *Table) admit(ctx context.Context, writes []store.Write, factor int) error {
	meter := meterOf(ctx)
	meter.Calls.Add(1)
	costs, total, overlap := map[string]int{}, 0, false
	for _, w := range writes {
		before, err := t.inner.Get(ctx, w.Key)
		if err != nil {
			return err
		}
		cost := factor * units(max(before.Size(), w.Size()), writeUnitBytes)
		costs[w.PK] += cost
		total += cost
		overlap = overlap || t.held[w.Key]
	}
	if !t.writes.spend(costs) {
		meter.Throttled.Add(1)
		return errThrottled
	}
	meter.WriteUnits.Add(int64(total))
	if overlap {
		meter.Cancelled.Add(1)
		return errCancelled
	}
	return nil
}
