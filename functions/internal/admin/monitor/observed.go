package monitor

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"playoff/functions/internal/store"
)

// ObservedStore is a store that notes for the readiness check how writes end.
type ObservedStore struct {
	store.Store
	// wrote and failed say that a write has succeeded, or met a fault, since the check last cleared them.
	wrote, failed atomic.Bool
}

// Commit implements store.Store.
func (w *ObservedStore) Commit(ctx context.Context, writes ...store.Write) error {
	return w.note(w.Store.Commit(ctx, writes...))
}

// Add implements store.Store.
func (w *ObservedStore) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	sum, err := w.Store.Add(ctx, key, n, limit, expires)
	return sum, w.note(err)
}

// AddChecksums implements store.Checksummer for a store that does.
func (w *ObservedStore) AddChecksums(ctx context.Context, now time.Time) error {
	if s, ok := w.Store.(store.Checksummer); ok {
		return s.AddChecksums(ctx, now)
	}
	return nil
}

func (w *ObservedStore) note(err error) error {
	switch {
	case err == nil:
		if !w.wrote.Load() { // Reading first avoids contention between processors.
			w.wrote.Store(true)
		}
	case !busy(err) && !errors.Is(err, store.ErrLimit) && !errors.Is(err, store.ErrInvalid) && !errors.Is(err, store.ErrDamaged):
		w.failed.Store(true)
	}
	return err
}

// busy reports whether load alone could explain err.
func busy(err error) bool {
	return store.Transient(err) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}
