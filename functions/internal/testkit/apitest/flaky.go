package apitest

import (
	"context"
	"sync/atomic"
	"testing"

	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/storetest"
)

// FlakyStore is a store that fails when a test tells it to.
type FlakyStore struct {
	store.Store
	// Refuse is how many of the next commits are throttled. Lose is how many are applied but get no answer.
	Refuse, Lose atomic.Int64
	// BusyRead throttles one read: 3 means the third from now.
	BusyRead atomic.Int64
	// Down fails every Get and Commit. DownAfterCommit sets it after the next commit.
	Down, DownAfterCommit atomic.Bool
}

// Get implements store.Store.
func (f *FlakyStore) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if f.Down.Load() || f.BusyRead.Add(-1) == 0 {
		return store.Record{}, store.ErrBusy
	}
	return f.Store.Get(ctx, key)
}

// List implements store.Store.
func (f *FlakyStore) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	if f.BusyRead.Add(-1) == 0 {
		return nil, store.ErrBusy
	}
	return f.Store.List(ctx, query)
}

// Commit implements store.Store.
func (f *FlakyStore) Commit(ctx context.Context, writes ...store.Write) error {
	if f.Down.Load() || f.Refuse.Add(-1) >= 0 {
		return store.ErrBusy
	}
	err := f.Store.Commit(ctx, writes...)
	if f.DownAfterCommit.Load() {
		f.Down.Store(true)
	}
	if err == nil && f.Lose.Add(-1) >= 0 {
		return store.ErrUncertain
	}
	return err
}

// OpenFlaky is Open on a FlakyStore.
func OpenFlaky(t *testing.T, lines ...string) (*Shop, *FlakyStore) {
	t.Helper()
	f := &FlakyStore{Store: storetest.Open(t)}
	s := On(t, app.Config{Store: f}, nil)
	s.Put(lines...).OK()
	return s, f
}
