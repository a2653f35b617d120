package api

import (
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// crowd is a little under the 128 connections that Go takes from the kernel at a time. When that many requests
	// wait, more are waiting in the kernel, unseen.
	crowd = 100
	// patience is how long a crowd is served before it counts as overload. A shorter one is only a burst.
	patience = 100 * time.Millisecond
	// lull is how long the queue must stay empty for the next crowd to be a new one. It is longer than any request's work.
	lull = 20 * time.Millisecond
)

// turnstile sheds load when the processor is what runs out. A lane cannot see that: a request that never blocks runs
// to its end, while the others wait in the scheduler. So each yields once, and is counted while it waits. Once a crowd
// has lasted, all of it is refused, since nothing else clears the queue behind it as quickly.
type turnstile struct {
	refused atomic.Int64

	mu      sync.Mutex
	waiting int
	// since and until are when the present run of crowds began, and when the last was seen.
	since, until time.Time
	lastLeft     time.Time
}

func (t *turnstile) pass() bool {
	arrived := time.Now()
	t.enter(arrived)
	runtime.Gosched()
	return t.leave(arrived, time.Now())
}

func (t *turnstile) enter(now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waiting == 0 && now.Sub(t.lastLeft) > lull {
		t.since = time.Time{}
	}
	if t.waiting++; t.waiting < crowd {
		return
	}
	if t.since.IsZero() {
		t.since = now
	}
	t.until = now
}

func (t *turnstile) leave(arrived, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lastLeft = now
	if t.waiting--; t.until.Before(arrived) {
		t.since = time.Time{}
	}
	return t.since.IsZero() || now.Sub(t.since) < patience
}

var overloadedBody, _ = newProblem(errOverloaded).MarshalJSON()

// shed refuses as cheaply as it can, which includes logging only one refusal in a thousand.
func (s *Server) shed(w http.ResponseWriter) {
	if n := s.turnstile.refused.Add(1); n%1000 == 1 {
		s.Log.Warn("overloaded", "refused_so_far", n)
	}
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(http.StatusServiceUnavailable)
	_, _ = w.Write(overloadedBody)
}
