package certificate

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/testkit/must"
)

func TestParseDomain(t *testing.T) {
	for typed, want := range map[string]string{
		"play.shop.example":          "play.shop.example",
		"Play.SHOP.example.":         "play.shop.example",
		"HTTPS://play.shop.example/": "play.shop.example",
		"http://play.shop.example":   "play.shop.example",
		"ｐｌａｙ。shop。example":          "play.shop.example",
		"Bücher.example":             "xn--bcher-kva.example",
		"xn--bcher-kva.example":      "xn--bcher-kva.example",
	} {
		if got, err := ParseDomain(" " + typed + " "); got != want {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
	for typed, cause := range map[string]string{
		"https://shop.example/play": "path", "shop.example:443": "port", "a.example,b.example": "one domain", "*.shop.example": "wildcard",
		"127.0.0.1": "IP address", "[::1]": "IP address", "localhost": "full public name",
		"a..example": "invalid", "a_b.example": "U+005F", strings.Repeat("a", 64) + ".example": "invalid", "https://": "invalid",
	} {
		if got, err := ParseDomain(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

// The stand-in for the CA answers everything with a rate limit, which pebble cannot do.
func TestOnlyRunAsksTheCAAndItObeysARateLimit(t *testing.T) {
	var requests atomic.Int64
	ca := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Retry-After", "86400")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprint(w, `{"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many certificates"}`)
	}))
	defer ca.Close()
	directory, _ := url.Parse(ca.URL)
	var log bytes.Buffer
	m, err := New(t.Context(), Options{Domain: "shop.example", Directory: directory, Folder: t.TempDir(), Log: slog.New(slog.NewTextHandler(&log, nil))})
	must.Succeed(t, err)

	for _, protocols := range [][]string{nil, {"http/1.1"}, {"acme-tls/1"}, {"acme-tls/1", "h2"}} {
		if _, err := m.TLSConfig().GetCertificate(&tls.ClientHelloInfo{ServerName: "shop.example", SupportedProtos: protocols}); err == nil || requests.Load() != 0 {
			t.Fatalf("a handshake for %v gave %v after %d requests", protocols, err, requests.Load())
		}
	}
	ended, end := context.WithCancel(t.Context())
	end()
	m.Run(ended)
	if requests.Load() != 1 || !strings.Contains(log.String(), "too many certificates") || !strings.Contains(log.String(), "next_attempt_in=24h") {
		t.Errorf("after %d requests: %s", requests.Load(), &log)
	}
}

func TestAnOverdueRenewalIsAnError(t *testing.T) {
	const day = 24 * time.Hour
	for _, c := range []struct {
		lifetime, left time.Duration
		overdue        bool
	}{{90 * day, 29 * day, false}, {90 * day, 20 * day, true}, {90 * day, -day, true}, {6 * day, 2 * day, false}, {6 * day, day, true}} {
		var log bytes.Buffer
		m, until := Manager{log: slog.New(slog.NewTextHandler(&log, nil))}, time.Now().Add(c.left)
		if m.report(until.Add(-c.lifetime), until); strings.Contains(log.String(), "level=ERROR") != c.overdue {
			t.Errorf("%+v: %s", c, &log)
		}
	}
}
