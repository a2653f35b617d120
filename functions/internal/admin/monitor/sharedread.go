package monitor

import (
	"context"
	"sync"
	"time"
)

// grace is how long past its deadline a read is awaited. A disk that hangs does not heed a deadline.
const grace = time.Second

// sharedRead shares one read among all callers, so that the load on the store does not depend on how often they ask.
type sharedRead[T any] struct {
	now     func() time.Time
	timeout time.Duration
	// read returns a value and how long it may be used.
	read func(context.Context) (T, time.Duration)

	mu   sync.Mutex
	last *reading[T]
}

type reading[T any] struct {
	done, overdue chan struct{}
	value         T
	until         time.Time
}

// get returns a recent value, or false if the read is overdue. No second read starts while one is running.
func (m *sharedRead[T]) get(ctx context.Context) (value T, ok bool) {
	m.mu.Lock()
	if m.last == nil || m.last.finished() && !m.now().Before(m.last.until) {
		m.last = m.start(ctx)
	}
	r := m.last
	m.mu.Unlock()
	select {
	case <-r.done:
	case <-r.overdue:
	}
	if !r.finished() {
		return value, false
	}
	return r.value, true
}

func (m *sharedRead[T]) start(ctx context.Context) *reading[T] {
	r := &reading[T]{done: make(chan struct{}), overdue: make(chan struct{})}
	timer := time.AfterFunc(m.timeout+grace, func() { close(r.overdue) })
	go func() {
		defer close(r.done)
		defer timer.Stop()
		// Others wait for this read, so it goes on when the caller who started it hangs up.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), m.timeout)
		defer cancel()
		value, life := m.read(ctx)
		r.value, r.until = value, m.now().Add(life)
	}()
	return r
}

func (r *reading[T]) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}
