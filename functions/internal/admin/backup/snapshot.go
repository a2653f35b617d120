package backup

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"playoff/functions/internal/store"
)

// maxPreserved bounds the memory that writes during one backup may cost. Past it the backup fails, not the writes.
const maxPreserved = 128 << 20

// snapshot lets a backup see the store as it was, while writes go on: before a record first changes, it is copied.
type snapshot struct {
	id string

	mu      sync.Mutex
	until   time.Time
	changed map[store.Key]bool // nil once the snapshot has lapsed
	before  []store.Record
	bytes   int
}

// alive must be called with mu held. A snapshot that has lapsed once stays so, since it has missed writes.
func (s *snapshot) alive(now time.Time) bool {
	if now.After(s.until) || s.bytes > maxPreserved {
		s.changed, s.before = nil, nil
	}
	return s.changed != nil
}

func (s *snapshot) preserve(ctx context.Context, from store.Store, now time.Time, writes []store.Write) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.alive(now) {
		return nil
	}
	for _, w := range writes {
		if s.changed[w.Key] {
			continue
		}
		record, err := getOrDamaged(ctx, from, w.Key)
		if err != nil {
			return err
		}
		s.changed[w.Key] = true
		s.bytes += record.Size()
		if record.Version != 0 {
			s.before = append(s.before, record)
		}
	}
	return nil
}

// getOrDamaged is Get, but returns a damaged record as Scan does.
func getOrDamaged(ctx context.Context, s store.Store, key store.Key) (store.Record, error) {
	record, err := s.Get(ctx, key)
	if damage, ok := errors.AsType[*store.Damage](err); ok && damage.Key() == key {
		return store.Record{Key: key, Version: store.DamagedVersion}, nil
	}
	return record, err
}

// unchanged drops from records, which were read before the call, those that a write may have touched.
func (s *snapshot) unchanged(now time.Time, records []store.Record) ([]store.Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.alive(now) {
		return nil, errLapsed
	}
	s.until = now.Add(lease)
	return slices.DeleteFunc(records, func(r store.Record) bool { return s.changed[r.Key] }), nil
}

// preserved returns the copies so far, which only ever grow at the end. Some may repeat what the scan gave.
func (s *snapshot) preserved(now time.Time) ([]store.Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.alive(now) {
		return nil, errLapsed
	}
	s.until = now.Add(lease)
	return s.before, nil
}

func (s *snapshot) running(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.alive(now)
}
