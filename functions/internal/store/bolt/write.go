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
	return s.submit(ctx, func(t table) error {
		for _, w := range writes {
			if t.get(w.Key).Version != w.If {
				return store.ErrConflict
			}
		}
		for _, w := range writes {
			var v []byte
			if !w.Delete {
				v = encodeValue(w.Record)
			}
			if err := t.append(encodeKey(w.Key), v); err != nil {
				return err
			}
		}
		return nil
	})
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	if err := key.Check(); err != nil {
		return 0, err
	}
	var counter store.Record
	err := s.submit(ctx, func(t table) error {
		counter = t.get(key)
		counter.Version += n
		counter.Expires = expires
		if limit > 0 && counter.Version > limit {
			return store.ErrLimit
		}
		return t.append(encodeKey(key), encodeValue(counter))
	})
	if err != nil {
		return 0, err
	}
	return counter.Version, nil
}

// sweepStep keeps each of a sweep's transactions short, so that other writes go on meanwhile.
const sweepStep = 500

// Sweep deletes the records that expired before now. It folds the journal, and then reads only those, from an index.
// With nothing to fold or delete, it writes nothing.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	var idle bool
	if err := s.view(ctx, func(t table) { idle = t.folded() && len(t.expired(now)) == 0 }); err != nil || idle {
		return err
	}
	for {
		var due [][]byte
		err := s.submit(ctx, func(t table) error {
			if err := t.fold(); err != nil {
				return err
			}
			due = t.expired(now)
			for _, k := range due {
				if err := t.place(k, nil); err != nil {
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

// expired returns up to sweepStep keys in the tree that expired before now.
func (t table) expired(now time.Time) (keys [][]byte) {
	c := t.tx.Bucket(expiriesBucket).Cursor()
	for k, _ := c.First(); k != nil && number(k) < now.Unix() && len(keys) < sweepStep; k, _ = c.Next() {
		keys = append(keys, bytes.Clone(k[numberBytes:]))
	}
	return keys
}
