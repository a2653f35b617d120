package stress

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"playoff/functions/internal/store"
)

var errBroken = errors.New("the store is broken")

// unreliable is a store whose calls are slow, and while it is failing go wrong in every way that store.Store allows.
type unreliable struct {
	store.Store
	random  *random
	failing atomic.Bool
	// late is the writes that are still on their way after their caller was told that they timed out.
	late sync.WaitGroup
}

// delayAndPickFault delays a call, and returns a number below 100 that picks its fault.
func (u *unreliable) delayAndPickFault() int {
	time.Sleep(u.random.upTo(5 * time.Millisecond))
	if !u.failing.Load() {
		return 99
	}
	if u.random.oneIn(100) {
		time.Sleep(u.random.upTo(1500 * time.Millisecond))
	}
	return u.random.intN(100)
}

func (u *unreliable) beforeRead() error {
	// Reads fail seldom, since one request may need 64 of them together.
	if u.delayAndPickFault() > 0 {
		return nil
	} else if u.random.oneIn(5) {
		return errBroken
	}
	return store.ErrBusy
}

func (u *unreliable) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if err := u.beforeRead(); err != nil {
		return store.Record{}, err
	}
	return u.Store.Get(ctx, key)
}

func (u *unreliable) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	if err := u.beforeRead(); err != nil {
		return nil, err
	}
	return u.Store.List(ctx, query)
}

func (u *unreliable) write(ctx context.Context, apply func(context.Context) error) error {
	switch fault := u.delayAndPickFault(); {
	case fault < 5:
		return store.ErrBusy
	case fault < 9:
		return store.ErrConflict
	case fault < 11:
		return errBroken
	case fault < 14:
		return store.ErrUncertain
	case fault < 20:
		_ = apply(ctx)
		return store.ErrUncertain
	case fault < 23:
		u.late.Go(func() {
			time.Sleep(u.random.upTo(300 * time.Millisecond))
			_ = apply(context.WithoutCancel(ctx))
		})
		return store.ErrUncertain
	}
	return apply(ctx)
}

func (u *unreliable) Commit(ctx context.Context, writes ...store.Write) error {
	return u.write(ctx, func(ctx context.Context) error { return u.Store.Commit(ctx, writes...) })
}

func (u *unreliable) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	var sum atomic.Int64
	err := u.write(ctx, func(ctx context.Context) error {
		n, err := u.Store.Add(ctx, key, n, limit, expires)
		sum.Store(n)
		return err
	})
	return sum.Load(), err
}
