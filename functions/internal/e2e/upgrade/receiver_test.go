package upgrade

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// receiver is the shop's webhook endpoint. It knows each event by its order, and refuses all until it is opened.
type receiver struct {
	t testing.TB

	mu                sync.Mutex
	verifier          *standardwebhooks.Webhook
	open              bool
	ids               map[string]string
	refused, accepted map[string]int
}

// subscribe adds a receiver of rollbacks to a deployment.
func subscribe(s server) *receiver {
	s.T.Helper()
	r := &receiver{t: s.T, ids: map[string]string{}, refused: map[string]int{}, accepted: map[string]int{}}
	endpoint := httptest.NewServer(r)
	s.T.Cleanup(endpoint.Close)
	secret := s.Admin().Post("/admin/webhooks", M{"url": endpoint.URL, "events": []string{"coupon.rolled_back"}}).OK().Text("secret")
	r.mu.Lock()
	defer r.mu.Unlock()
	var err error
	if r.verifier, err = standardwebhooks.NewWebhook(secret); err != nil {
		s.T.Fatal(err)
	}
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	var event struct {
		Data struct {
			Event struct {
				Order string `json:"order_id"`
			}
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.verifier.Verify(body, request.Header); err != nil || json.Unmarshal(body, &event) != nil {
		r.t.Errorf("an event does not verify: %v: %s", err, body)
	}
	order, id := event.Data.Event.Order, request.Header.Get("webhook-id")
	if earlier, seen := r.ids[order]; seen && id != earlier {
		r.t.Errorf("the event of the order %q changed its id from %s to %s", order, earlier, id)
	}
	if r.ids[order] = id; r.open {
		r.accepted[order]++
		return
	}
	r.refused[order]++
	w.WriteHeader(http.StatusInternalServerError)
}

func (r *receiver) accept() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = true
}

// await waits until an order is counted in r.refused or r.accepted.
func (r *receiver) await(counts map[string]int, order string) {
	r.t.Helper()
	await(r.t, "the event of the order "+order, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return counts[order] > 0
	})
}

// acceptedOnce checks that the events of these orders, and no others, have each been accepted once.
func (r *receiver) acceptedOnce(orders ...string) {
	r.t.Helper()
	want := map[string]int{}
	for _, order := range orders {
		r.await(r.accepted, order)
		want[order] = 1
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !maps.Equal(r.accepted, want) {
		r.t.Errorf("the receiver accepted %v, want %v", r.accepted, want)
	}
}

// failDelivery gives an empty deployment an endpoint, a coupon and a delivery that has failed for good.
//
// A release takes a day or more to give up on an event. So the event is queued on a scratch server, and restored
// into the deployment with its count of attempts raised. The release then makes the last attempt and records the failure.
func failDelivery(t *testing.T, binary string, s server) *receiver {
	t.Helper()
	scratch := folder(t.TempDir()).serve(t, binary)
	r := subscribe(scratch)
	scratch.put("hooks", "")
	scratch.rollBack(scratch.code("hooks"), "failed")

	var page struct {
		Items []struct {
			PK      string `json:"pk"`
			SK      string `json:"sk"`
			Version int64  `json:"version"`
			Data    []byte `json:"data,omitempty"`
			Expires int64  `json:"expires,omitempty"`
		}
	}
	format := scratch.Admin().Post("/admin/backups", M{"id": "scratch-copy"}).OK().Text("store_format")
	scratch.Admin().Get("/admin/backups/scratch-copy/records").OK().Decode(&page)
	scratch.kill()
	records := page.Items[:0]
	for _, record := range page.Items {
		if strings.HasPrefix(record.PK, "outbox#") {
			var message map[string]json.RawMessage
			if err := json.Unmarshal(record.Data, &message); err != nil {
				t.Fatal(err)
			}
			message["attempts"] = json.RawMessage("99")
			record.Data, _ = json.Marshal(message)
		}
		if record.PK != "outbox-leases" {
			records = append(records, record)
		}
	}
	name := strings.Repeat("0", 64)
	s.Admin().Post("/admin/restores", M{"checksum": name, "store_format": format}).OK()
	s.Admin().Post("/admin/restores/"+name+"/records", M{"records": records}).OK()
	s.Admin().Post("/admin/restores/"+name+"/completion", nil).OK()
	await(t, "the failed delivery", func() bool { return s.Admin().Get("/admin/webhook-failures").Text("items.#") == "1" })
	return r
}
