package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	maxAttempts = 16
	firstPause  = 2 * time.Millisecond
	longPause   = 400 * time.Millisecond
)

// Transient reports whether reading again and retrying may get past err.
func Transient(err error) bool {
	return errors.Is(err, ErrConflict) || errors.Is(err, ErrBusy) || errors.Is(err, ErrUncertain)
}

// Retry runs attempt until it succeeds or fails for good, with growing random pauses, for 16 tries (about two seconds)
// at most. Each attempt must read afresh and recognise its own earlier commit, which may have been applied despite an
// error.
func Retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	pause := firstPause
	for tries := 1; ; tries++ {
		value, err := attempt()
		if !Transient(err) || tries == maxAttempts {
			return value, err
		}
		select {
		case <-ctx.Done():
			return value, err
		case <-time.After(rand.N(pause)):
		}
		pause = min(2*pause, longPause)
	}
}

// Do is Retry for an attempt with no result.
func Do(ctx context.Context, attempt func() error) error {
	_, err := Retry(ctx, func() (struct{}, error) { return struct{}{}, attempt() })
	return err
}
