package event

import (
	"context"
	"time"
)

const (
	// SendTimeout is the least that Standard Webhooks recommends, which leaves a scheduled run the most time to start sends.
	SendTimeout = 15 * time.Second
	// maxRetryAfter keeps a mistaken answer from pausing a destination for good.
	maxRetryAfter = 24 * time.Hour
)

// Attempt is how a destination answered one request. It holds nothing of the answer but its status, so that it cannot
// be used to read what is at an address.
type Attempt struct {
	Accepted   bool   `json:"accepted" doc:"The endpoint answered 2xx."`
	Status     int    `json:"status,omitempty" doc:"The endpoint's HTTP status, if it answered."`
	Error      string `json:"error,omitempty"`
	DurationMS int64  `json:"duration_ms"`

	outcome    Outcome
	retryAfter time.Duration
	messageID  string
	ended      time.Time
}

// Send makes one attempt, whatever the destination's state. It stores nothing.
func (o *Outbox) Send(ctx context.Context, to Destination, m Message) Attempt {
	ctx, cancel := context.WithTimeout(ctx, SendTimeout)
	defer cancel()
	began := time.Now()
	result := to.Send(ctx, m)
	return Attempt{
		Accepted: result.Outcome == Accepted, Status: result.Status, Error: result.Error, DurationMS: time.Since(began).Milliseconds(),
		outcome: result.Outcome, retryAfter: min(result.RetryAfter, maxRetryAfter), messageID: m.ID, ended: o.now(),
	}
}

func (a Attempt) answered() bool { return a.Status != 0 || a.outcome != Failed }

func (a Attempt) overloaded() bool { return a.outcome == SlowDown || a.retryAfter > 0 }
