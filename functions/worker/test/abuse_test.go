//go:build cloud

package worker_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"playoff/shared/engine"
)

// goMegabytes is how much of an isolate's 128 MB Go may take. The rest is for the compiled code and JavaScript's heap.
const goMegabytes = 80

// abuse floods the anonymous routes with their costliest bodies, beside uploads that stall, while checkout goes on.
func (d deployment) abuse(t *testing.T) {
	c := d.worker
	c.publish(t, campaign("abuse", 2, nil))
	code := c.post("/coupons", c.win(t, "abuse")).ok(t)["code"]
	play, _ := c.start(t, "abuse")
	log := func(move string, n int) []byte {
		return []byte(`{"ticket":"` + play["ticket"].(string) + `","moves":[` + strings.Repeat(move+",", n-1) + move + `]}`)
	}
	bodies := []struct {
		route, code string
		body        []byte
	}{
		{"/results", "too_large", log("{}", 170_000)},
		{"/results", "illegal_move", log(`{"t":172800000,"a":100,"b":101,"dir":"right"}`, engine.MaxMoves)},
		{"/coupons", "invalid_request", []byte("{" + strings.Repeat(`"key":0,`, 55_000) + `"":0}`)},
		{"/coupons", "too_large", make([]byte, 5<<20)},
		{"/admin/pictures", "unauthorized", make([]byte, 5<<20)},
	}

	var flood, stalled sync.WaitGroup
	ctx, hangUp := context.WithCancel(t.Context())
	for range 50 {
		stalled.Go(func() { stall(ctx, c.url+"/api/v1/results") })
	}
	for i := range 200 {
		flood.Go(func() {
			b := bodies[i%len(bodies)]
			// A client that is refused before it has sent everything may see its connection end instead, which is status 0.
			a := client{url: c.url}.once(http.MethodPost, "/api/v1"+b.route, b.body)
			if a.json["code"] != b.code && a.json["code"] != "try_again" && (a.status != 0 || len(b.body) < 1<<20) {
				t.Errorf("%s: got %d %.200s, want %s", b.route, a.status, a.body, b.code)
			}
		})
	}
	c.once(http.MethodPost, "/api/v1/checkout/redemptions", order(code, "A")).ok(t)
	flood.Wait()
	c.post("/coupons", c.win(t, "abuse")).ok(t)
	hangUp()
	stalled.Wait()

	used := c.once(http.MethodGet, "/api/test/megabytes", nil).ok(t)["megabytes"].(float64)
	if t.Logf("Go's memory is %v MB", used); used == 0 || used > goMegabytes {
		t.Errorf("Go's memory is %v MB, want at most %d", used, goMegabytes)
	}
}

// stall sends most of a large body, and then nothing until ctx ends.
func stall(ctx context.Context, url string) {
	rest, never := io.Pipe()
	context.AfterFunc(ctx, func() { _ = never.Close() })
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, io.MultiReader(strings.NewReader(strings.Repeat(" ", 500<<10)), rest))
	if response, err := http.DefaultClient.Do(request); err == nil {
		_ = response.Body.Close()
	}
}
