package api_test

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/storetest"
)

func TestWebhooksFollowWhatHappensOnceEach(t *testing.T) {
	var mu sync.Mutex
	got, status := map[string]int{}, http.StatusInternalServerError
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var event struct {
			Type string
			Data struct{ Code, Tier string }
		}
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		if w.WriteHeader(status); status == http.StatusOK && json.Unmarshal(body, &event) == nil {
			got[event.Type+":"+event.Data.Tier+":"+event.Data.Code]++
		}
	}))
	defer receiver.Close()
	apitest.New(t).Admin().Post("/admin/webhooks", apitest.M{"url": receiver.URL}).Is("invalid_request")

	s := apitest.On(t, app.Config{Store: storetest.Open(t), AllowPrivateWebhooks: true}, nil)
	admin := s.Admin()
	tick := func() {
		if err := s.App.Tick(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	id := admin.Post("/admin/webhooks", apitest.M{"url": receiver.URL}).OK("events.#", 4).Text("id")
	s.Put("reward: {tiers: [{id: all, percent_off: 15, stock: 1}]}").OK()
	result := s.Win(nil)
	code := s.Claim(result).OK().Text("code")
	for range 2 {
		s.Claim(result).OK()
		s.Checkout("redemptions", code, "1", 1000).OK()
	}
	for range 2 {
		admin.Post("/checkout/rollbacks", apitest.M{"code": code, "order_id": "1"}).OK()
	}
	for range 10 {
		tick()
		s.Clock.Advance(27 * time.Hour)
	}

	var failures struct{ Items []struct{ ID string } }
	admin.Get("/admin/webhook-failures").OK("items.#", 4, "items.0.attempts", 10, "items.0.url", receiver.URL).Decode(&failures)
	mu.Lock()
	status = http.StatusOK
	mu.Unlock()
	for _, failure := range failures.Items {
		admin.Post("/admin/webhook-failures/"+failure.ID+"/redeliveries", nil).OK()
	}
	tick()
	want := map[string]int{"coupon.claimed:all:" + code: 1, "coupon.redeemed:all:" + code: 1, "coupon.rolled_back:all:" + code: 1, "tier.sold_out:all:": 1}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	admin.Get("/admin/webhook-failures").OK("items.#", 0)
	admin.Do("DELETE", "/api/v1/admin/webhooks/"+id, nil).OK()
	admin.Get("/admin/webhooks").OK("items.#", 0)
}
