package bolt

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/store/internal/limits"
)

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, key store.Key) (record store.Record, err error) {
	if err := key.Check(); err != nil {
		return record, err
	}
	err = s.view(ctx, func(t table) { record = t.get(key) })
	return record, err
}

// List implements store.Store.
func (s *Store) List(ctx context.Context, query store.Query) (records []store.Record, err error) {
	if err := limits.CheckQuery(query); err != nil {
		return nil, err
	}
	prefix := encodeKey(store.Key{PK: query.PK})
	from := encodeKey(store.Key{PK: query.PK, SK: query.After})
	if query.Reverse && query.After == "" {
		from = append(from, 0xff) // above every sort key, since UTF-8 has no such byte
	}
	err = s.view(ctx, func(t table) {
		for k, v := range t.after(from, query.Reverse) {
			if !bytes.HasPrefix(k, prefix) || len(records) == query.Limit {
				return
			}
			records = append(records, decode(k, v))
		}
	})
	return records, err
}

// Scan implements store.Store. A page ends early rather than hold many large records in memory.
func (s *Store) Scan(ctx context.Context, cursor string, limit int) (records []store.Record, next string, err error) {
	from, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || limit < 1 {
		return nil, "", fmt.Errorf("%w: a scan's cursor or limit", store.ErrInvalid)
	}
	err = s.view(ctx, func(t table) {
		size := 0
		for k, v := range t.after(from, false) {
			if len(records) == limit || size >= store.MaxCommitBytes {
				next = base64.RawURLEncoding.EncodeToString(from)
				return
			}
			records, from, size = append(records, decode(k, v)), k, size+len(v)
		}
	})
	return records, next, err
}

func (s *Store) view(ctx context.Context, read func(table)) error {
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", store.ErrBusy, err)
	}
	// The journal is taken first: a fold may then put its records in both places, but never in neither.
	journal := s.recent.Load()
	return s.db.View(func(tx *bbolt.Tx) error {
		read(tableOf(tx, journal))
		return nil
	})
}
