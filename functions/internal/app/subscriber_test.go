package app_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/event"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

// onlineStore is a whole connector: it creates each claimed code in a simulated checkout.
type onlineStore struct {
	down  bool
	codes []string
}

func (o *onlineStore) Destinations(context.Context) ([]event.Destination, error) {
	return []event.Destination{{ID: "store", URL: "https://store.example", Events: []string{event.CouponClaimed}, Send: o.createCode}}, nil
}

func (o *onlineStore) createCode(_ context.Context, m event.Message) event.Result {
	var claimed struct{ Data coupon.Notice }
	err := json.Unmarshal(m.Body, &claimed)
	if err != nil || o.down {
		return event.Result{Outcome: event.Failed, Error: "the store is down"}
	}
	o.codes = append(o.codes, claimed.Data.Code)
	return event.Result{Outcome: event.Accepted}
}

func TestASecondSubscriberGetsItsEventsAndRetriesBesideWebhooks(t *testing.T) {
	var webhooks atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { webhooks.Add(1) }))
	defer receiver.Close()
	s, connector := apitest.On(t, app.Config{Store: storetest.Open(t), AllowPrivateWebhooks: true}, nil), &onlineStore{down: true}
	s.App.Outbox.Subscribe(connector)
	s.Admin().Post("/admin/webhooks", apitest.M{"url": receiver.URL}).OK()
	s.Put().OK()
	code := s.Coupon()
	s.Checkout("redemptions", code, "1", 1000).OK()

	must.Succeed(t, s.App.Tick(t.Context()))
	s.Admin().Get("/admin/webhook-statuses").OK("items.0.state", "ok", "items.1.state", "failing", "items.1.waiting", 1)
	s.Admin().Get("/admin/webhooks/store/deliveries").OK("items.0.error", "the store is down")

	connector.down = false
	for range 2 {
		s.Clock.Advance(time.Minute)
		must.Succeed(t, s.App.Tick(t.Context()))
	}
	if !slices.Equal(connector.codes, []string{code}) || webhooks.Load() != 2 {
		t.Errorf("the store has %q, and %d webhooks arrived", connector.codes, webhooks.Load())
	}
}
