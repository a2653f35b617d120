// Package webhook tells a shop's own systems what happened, in the Standard Webhooks format.
//
// An event is written in the commit that causes it, so it exists exactly when its cause does. Deliver sends it later,
// at least once.
package webhook

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"playoff/functions/internal/store"
)

// The types of event.
const (
	CouponClaimed    = "coupon.claimed"
	CouponRedeemed   = "coupon.redeemed"
	CouponRolledBack = "coupon.rolled_back"
	TierSoldOut      = "tier.sold_out"
)

// Types lists every type of event.
var Types = []string{CouponClaimed, CouponRedeemed, CouponRolledBack, TierSoldOut}

// Outbox keeps the endpoints and the events that are waiting for them.
type Outbox struct {
	store        store.Store
	endpoints    *store.Cache[[]Endpoint]
	now          func() time.Time
	client       *http.Client
	allowPrivate bool
	limits       countLimits
	log          *slog.Logger
}

// Option changes how an Outbox delivers.
type Option func(*Outbox)

// AllowPrivate lets endpoints be on loopback and private networks.
func AllowPrivate(allow bool) Option { return func(o *Outbox) { o.allowPrivate = allow } }

// WithClient sends through client, for a platform without sockets; nil keeps the default. Refusing a name that
// resolves to a private address is then up to that client.
func WithClient(client *http.Client) Option { return func(o *Outbox) { o.client = client } }

// WithLog names the log that is told when an endpoint starts to fail.
func WithLog(log *slog.Logger) Option { return func(o *Outbox) { o.log = log } }

// New returns an outbox whose view of the endpoints is at most lag old.
func New(s store.Store, lag time.Duration, now func() time.Time, options ...Option) *Outbox {
	o := &Outbox{store: s, endpoints: store.NewCache[[]Endpoint](s, lag), now: now, limits: fileLimits, log: slog.Default()}
	if lag > 0 {
		o.limits = tableLimits
	}
	for _, option := range options {
		option(o)
	}
	client := http.Client{Transport: newTransport(o.allowPrivate)}
	if o.client != nil {
		client = *o.client
	}
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	o.client = &client
	return o
}

// event is the body of a webhook.
type event struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      any       `json:"data"`
}

// message is an event on its way to one endpoint.
type message struct {
	ID       string          `json:"id"`
	Type     string          `json:"type"`
	Body     json.RawMessage `json:"body"`
	Attempts int             `json:"attempts,omitempty"`
	// ManualAttempts are those that are outside the schedule.
	ManualAttempts int `json:"manual_attempts,omitempty"`
	// ScheduledAt is when the event was due before an admin brought it forward. It goes back there if that attempt fails.
	ScheduledAt time.Time `json:"scheduled_at,omitzero"`
	// Error and FailedAt are of the last attempt.
	Error    string    `json:"error,omitempty"`
	FailedAt time.Time `json:"failed_at,omitzero"`
}

func newMessage(id, eventType string, at time.Time, data any) (message, error) {
	body, err := json.Marshal(event{Type: eventType, Timestamp: at.UTC(), Data: data})
	return message{ID: id, Type: eventType, Body: body}, err
}

// Record returns the writes that queue an event, one for each endpoint that wants it, for the caller's commit.
func (o *Outbox) Record(ctx context.Context, eventType string, data any) ([]store.Write, error) {
	endpoints, err := o.endpoints.Load(ctx, endpointsKey)
	if err != nil || len(endpoints.Value) == 0 {
		return nil, err
	}
	now := o.now()
	m, err := newMessage("msg_"+rand.Text(), eventType, now, data)
	if err != nil {
		return nil, err
	}
	var writes []store.Write
	for _, endpoint := range endpoints.Value {
		if slices.Contains(endpoint.Events, eventType) {
			writes = append(writes, enqueue(endpoint.ID, m, now))
		}
	}
	return writes, nil
}
