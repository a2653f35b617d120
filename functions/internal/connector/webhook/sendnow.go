package webhook

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// TestEvent is the type of the event that Test sends. No endpoint subscribes to it.
const TestEvent = "webhook.test"

// leaseWait is how long SendNow waits for a queue that is being sent from. It outlasts one send.
const leaseWait = sendTimeout + 5*time.Second

// Test sends a signed event that stands for nothing, whatever the endpoint's state. It stores and changes nothing.
func (o *Outbox) Test(ctx context.Context, endpoint Endpoint) (Attempt, error) {
	m, err := newMessage("msg_test_"+rand.Text(), TestEvent, o.now(), map[string]any{
		"test": true, "endpoint": endpoint.ID, "message": "This is a test from Playoff. Nothing has happened to any coupon.",
	})
	if err != nil {
		return Attempt{}, err
	}
	return o.send(ctx, endpoint, m), nil
}

// SendNow tries one waiting event at once, even while the endpoint is paused.
func (o *Outbox) SendNow(ctx context.Context, endpoint Endpoint, deliveryID string) (Attempt, error) {
	missing := problem.New(problem.NotFound, "There is no waiting delivery %q. It may have been sent or tried again already. The list of deliveries gives its id, which is longer than its webhook-id.", deliveryID)
	number, sk, ok := splitDeliveryID(deliveryID)
	if !ok || sk == "" {
		return Attempt{}, missing
	}
	h, err := o.loadHealth(ctx, endpoint.ID)
	if err != nil {
		return Attempt{}, err
	}
	if h.Value.disabled() {
		return Attempt{}, errDisabled(endpoint)
	}
	// Only the event's own record changes in a way that belongs in the audit trail.
	unaudited, key := trail.Ignore(ctx), store.Key{PK: queue(endpoint.ID, number), SK: sk}
	held, err := o.awaitLease(unaudited, key.PK)
	if err != nil {
		return Attempt{}, err
	}
	doc, err := store.Retry(ctx, func() (store.Doc[message], error) { return store.Load[message](ctx, o.store, key) })
	if err == nil && !doc.Exists() {
		err = missing
	}
	if err != nil {
		return Attempt{}, errors.Join(err, o.release(unaudited, held))
	}

	a := o.send(ctx, endpoint, doc.Value)
	trail.Describe(ctx, trail.Fact("host", endpoint.Host()), trail.Fact("events", doc.Value.Type), trail.Fact("accepted", a.Accepted))
	outcome := o.afterAttempt(endpoint, doc, a)
	if !a.Accepted && doc.Value.Attempts > 0 { // trying by hand does not use up the event's schedule
		doc.Value.ManualAttempts, doc.Value.Error, doc.Value.FailedAt = doc.Value.ManualAttempts+1, a.Error, a.ended.UTC()
		outcome = []store.Write{doc.Put()}
	}
	return a, errors.Join(o.recordAttempts(unaudited, endpoint, []Attempt{a}), o.release(ctx, held, outcome))
}

func (o *Outbox) awaitLease(ctx context.Context, pk string) (lease, error) {
	for limit := time.Now().Add(leaseWait); time.Now().Before(limit); time.Sleep(250 * time.Millisecond) {
		if held, err := o.takeLease(ctx, pk); !errors.Is(err, store.ErrConflict) && !errors.Is(err, store.ErrBusy) {
			return held, err
		}
	}
	return lease{}, problem.New(problem.Conflict, "Events are being sent to this endpoint right now. Look again in a minute.").Because("endpoint_busy")
}

func errDisabled(endpoint Endpoint) error {
	return problem.New(problem.Conflict, "Endpoint %s is disabled. Enable it, which also sends its events.", endpoint.ID).Because("endpoint_disabled")
}
