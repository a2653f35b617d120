package bolt

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"playoff/functions/internal/store"
)

// Commit implements store.Store.
func (s *Store) Commit(ctx context.Context, writes ...store.Write) error {
	if err := store.CheckCommit(writes); err != nil {
		return err
	}
	// Encoding here keeps the checksums off the one goroutine that writes.
	entries := make([]entry, len(writes))
	for i, w := range writes {
		if entries[i].k = encodeKey(w.Key); !w.Delete {
			entries[i].v = encodeValue(entries[i].k, w.Record)
		}
	}
	return s.submit(ctx, func(t table) error {
		for i, w := range writes {
			if err := t.check(entries[i].k, w.If); err != nil {
				return err
			}
		}
		for _, e := range entries {
			if err := t.append(e.k, e.v); err != nil {
				return err
			}
		}
		return nil
	})
}

// check is a write's condition.
func (t table) check(k []byte, version int64) error {
	v, err := t.value(k)
	switch stored := (store.Record{Version: versionOf(k, v)}); {
	case err != nil || stored.Version == version:
		return err
	case stored.Damaged():
		return store.DamageAt(decodeKey(k))
	}
	return store.ErrConflict
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	if err := key.Check(); err != nil {
		return 0, err
	}
	var counter store.Record
	err := s.submit(ctx, func(t table) (err error) {
		if counter, err = t.get(key); err != nil {
			return err
		}
		counter.Version += n
		counter.Expires = expires
		if limit > 0 && counter.Version > limit {
			return store.ErrLimit
		}
		k := encodeKey(key)
		return t.append(k, encodeValue(k, counter))
	})
	if err != nil {
		return 0, err
	}
	return counter.Version, nil
}

// sweepStep keeps each of a sweep's transactions short, so that other writes go on meanwhile.
const sweepStep = 500

// Sweep deletes the records that expired before now. It makes a checkpoint, and then finds them in an index.
// With an empty journal and nothing to delete, it writes nothing.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	var idle bool
	if err := s.view(ctx, func(t table) error {
		idle = t.recent.appended == 0 && len(t.expired(now)) == 0
		return nil
	}); err != nil || idle {
		return err
	}
	for {
		var due [][]byte
		err := s.submit(ctx, func(t table) error {
			if err := t.checkpoint(); err != nil {
				return err
			}
			due = t.expired(now)
			for _, k := range due {
				if err := t.expire(k); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("sweep expired records: %w", err)
		}
		if len(due) < sweepStep {
			return nil
		}
	}
}

// expire deletes an entry of the index, and the record that it names provided that the two agree.
func (t table) expire(indexed []byte) error {
	k := indexed[numberBytes:]
	if v, _ := t.value(k); v != nil && expiryOf(v) == number(indexed) {
		return t.place(k, nil)
	}
	return t.tx.Bucket(expiriesBucket).Delete(indexed)
}

// expired returns up to sweepStep entries of the index that are before now.
func (t table) expired(now time.Time) (keys [][]byte) {
	c := t.tx.Bucket(expiriesBucket).Cursor()
	for k, _ := c.First(); len(k) > numberBytes && number(k) < now.Unix() && len(keys) < sweepStep; k, _ = c.Next() {
		keys = append(keys, bytes.Clone(k))
	}
	return keys
}
