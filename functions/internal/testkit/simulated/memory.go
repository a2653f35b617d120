package simulated

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"playoff/functions/internal/store"
)

// Memory is a store in memory. It passes the adapters' contract tests, and saves a simulation the flush to disk that
// bbolt would make for each of its writes.
type Memory struct {
	mu         sync.Mutex
	partitions map[string][]store.Record // each in sort key order
}

// NewMemory returns an empty store.
func NewMemory() *Memory { return &Memory{partitions: map[string][]store.Record{}} }

// locked runs a call whose arguments passed their check.
func (m *Memory) locked(ctx context.Context, check error, call func() error) error {
	if check != nil {
		return check
	}
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", store.ErrBusy, err)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return call()
}

func (m *Memory) find(key store.Key) (int, bool) {
	return slices.BinarySearchFunc(m.partitions[key.PK], key.SK, func(r store.Record, sk string) int { return strings.Compare(r.SK, sk) })
}

func (m *Memory) get(key store.Key) store.Record {
	if i, found := m.find(key); found {
		return m.partitions[key.PK][i]
	}
	return store.Record{Key: key}
}

func (m *Memory) apply(w store.Write) {
	w.Data = append([]byte(nil), w.Data...)
	if !w.Expires.IsZero() {
		w.Expires = w.Expires.Truncate(time.Second).UTC()
	}
	partition := m.partitions[w.PK]
	switch i, found := m.find(w.Key); {
	case found && w.Delete:
		m.partitions[w.PK] = slices.Delete(partition, i, i+1)
	case found:
		partition[i] = w.Record
	case !w.Delete:
		m.partitions[w.PK] = slices.Insert(partition, i, w.Record)
	}
}

func copied(record store.Record) store.Record {
	record.Data = bytes.Clone(record.Data)
	return record
}

// Get implements store.Store.
func (m *Memory) Get(ctx context.Context, key store.Key) (record store.Record, err error) {
	err = m.locked(ctx, key.Check(), func() error {
		record = copied(m.get(key))
		return nil
	})
	return record, err
}

// List implements store.Store.
func (m *Memory) List(ctx context.Context, query store.Query) (records []store.Record, err error) {
	err = m.locked(ctx, query.Check(), func() error {
		partition, step := m.partitions[query.PK], 1
		i, found := m.find(store.Key{PK: query.PK, SK: query.After})
		switch {
		case query.Reverse && query.After == "":
			i, step = len(partition)-1, -1
		case query.Reverse:
			i, step = i-1, -1
		case found:
			i++
		}
		for ; 0 <= i && i < len(partition) && len(records) < query.Limit; i += step {
			records = append(records, copied(partition[i]))
		}
		return nil
	})
	return records, err
}

// Scan implements store.Store. Its cursor is a position, so it is exact only while nothing is written.
func (m *Memory) Scan(ctx context.Context, cursor string, limit int) (records []store.Record, next string, err error) {
	skip, err := strconv.Atoi("0" + cursor)
	if err != nil || limit < 1 {
		err = fmt.Errorf("%w: a scan's cursor or limit", store.ErrInvalid)
	}
	err = m.locked(ctx, err, func() error {
		position := 0
		for _, pk := range slices.Sorted(maps.Keys(m.partitions)) {
			for _, record := range m.partitions[pk] {
				if len(records) == limit {
					next = strconv.Itoa(position)
					return nil
				}
				if position++; position > skip {
					records = append(records, copied(record))
				}
			}
		}
		return nil
	})
	return records, next, err
}

// Commit implements store.Store.
func (m *Memory) Commit(ctx context.Context, writes ...store.Write) error {
	return m.locked(ctx, store.CheckCommit(writes), func() error {
		if slices.ContainsFunc(writes, func(w store.Write) bool { return m.get(w.Key).Version != w.If }) {
			return store.ErrConflict
		}
		for _, w := range writes {
			m.apply(w)
		}
		return nil
	})
}

// Add implements store.Store.
func (m *Memory) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (sum int64, err error) {
	err = m.locked(ctx, key.Check(), func() error {
		counter := m.get(key)
		if limit > 0 && counter.Version+n > limit {
			return store.ErrLimit
		}
		sum = counter.Version + n
		m.apply(store.Write{Record: store.Record{Key: key, Version: sum, Data: counter.Data, Expires: expires}})
		return nil
	})
	return sum, err
}
