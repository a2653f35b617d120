package bolt

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, key store.Key) (record store.Record, err error) {
	if err := key.Check(); err != nil {
		return record, err
	}
	k := encodeKey(key)
	if v, found := s.recent.Load().known(k); found && ctx.Err() == nil && s.fault() == nil {
		return recordOf(key, k, v)
	}
	err = s.view(ctx, func(t table) (err error) {
		record, err = t.get(key)
		return err
	})
	return record, err
}

// List implements store.Store.
func (s *Store) List(ctx context.Context, query store.Query) (records []store.Record, err error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	prefix := encodeKey(store.Key{PK: query.PK})
	from := encodeKey(store.Key{PK: query.PK, SK: query.After})
	if query.Reverse && query.After == "" {
		from = append(from, 0xff) // above every sort key, since UTF-8 has no such byte
	}
	err = s.view(ctx, func(t table) error {
		for k, v := range t.after(from, query.Reverse) {
			if !bytes.HasPrefix(k, prefix) || len(records) == query.Limit {
				break
			}
			records = append(records, decode(k, v))
		}
		// A record whose partition is damaged lies just outside the others.
		if len(records) < query.Limit {
			records = t.appendStray(records, prefix, !query.Reverse)
		}
		if query.After == "" {
			records = t.appendStray(records, prefix, query.Reverse)
		}
		return nil
	})
	if err == nil && !query.WithDamaged {
		err = store.Intact(records...)
	}
	if err != nil {
		return nil, err
	}
	return records, nil
}

// appendStray adds the tree's record just before a partition, or just after it, if that record's key is damaged.
func (t table) appendStray(records []store.Record, prefix []byte, after bool) []store.Record {
	if after {
		prefix = append(slices.Clip(prefix), 0xff)
	}
	if k, v := walk(t.records, prefix, !after)(); k != nil && !keyIntact(k, v) {
		return append(records, decode(k, v))
	}
	return records
}

// Scan implements store.Store. A page ends early rather than hold many large records in memory.
func (s *Store) Scan(ctx context.Context, cursor string, limit int) (records []store.Record, next string, err error) {
	from, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || limit < 1 {
		return nil, "", fmt.Errorf("%w: a scan's cursor or limit", store.ErrInvalid)
	}
	err = s.view(ctx, func(t table) error {
		size := 0
		for k, v := range t.after(from, false) {
			if len(records) == limit || size >= store.MaxCommitBytes {
				next = base64.RawURLEncoding.EncodeToString(from)
				break
			}
			record := decode(k, v)
			record.Unchecked = t.oldValue(k) != nil
			records, from, size = append(records, record), k, size+len(v)
		}
		return nil
	})
	return records, next, err
}

func (s *Store) view(ctx context.Context, read func(table) error) error {
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", store.ErrBusy, err)
	}
	// The journal is taken first: a checkpoint may then put its records in both places, but never in neither.
	journal := s.recent.Load()
	return s.guarded(func() error {
		return s.db.View(func(tx *bbolt.Tx) error { return read(tableOf(tx, journal)) })
	})
}
