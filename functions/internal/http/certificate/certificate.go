// Package certificate gets and renews the TLS certificate of one domain from an ACME certificate authority (CA).
//
// autocert does the work. Left alone, it would ask the CA during shoppers' handshakes and report failures to nobody,
// so here only Run starts a request, and every refusal is logged.
package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// An attempt can fail two validations, and Let's Encrypt allows five failures an hour.
const (
	firstPause   = 15 * time.Minute
	longestPause = 4 * time.Hour
)

// Options say which certificate to keep, and where.
type Options struct {
	// Domain is a result of ParseDomain.
	Domain string
	// Directory is the CA's ACME directory.
	Directory *url.URL
	// Email is an optional contact for the CA.
	Email string
	// Folder holds a folder for each CA, so that a certificate from a staging CA is not served after a switch.
	Folder string
	Log    *slog.Logger
}

// Manager keeps one certificate.
type Manager struct {
	domain   string
	autocert *autocert.Manager
	obtained atomic.Bool
	log      *slog.Logger
}

// New checks that a certificate could be saved. It does not contact the CA.
func New(ctx context.Context, o Options) (*Manager, error) {
	log := o.Log.With("domain", o.Domain)
	folder := filepath.Join(o.Folder, o.Directory.Hostname())
	cache := autocert.DirCache(folder)
	// A certificate that cannot be saved would be ordered again at every start, until the CA refuses for a week.
	if err := errors.Join(cache.Put(ctx, "probe", nil), cache.Delete(ctx, "probe")); err != nil {
		return nil, fmt.Errorf("cannot keep certificates in %s: %w", folder, err)
	}
	return &Manager{domain: o.Domain, log: log, autocert: &autocert.Manager{
		Cache: loggedCache{cache, log},
		Email: o.Email,
		Prompt: func(terms string) bool {
			log.Info("accepting the certificate authority's terms of service", "terms", terms)
			return true
		},
		Client: &acme.Client{
			DirectoryURL: o.Directory.String(), UserAgent: "playoff", RetryBackoff: retryBriefly,
			HTTPClient: &http.Client{Transport: refusalLogger{log}, Timeout: time.Minute},
		},
	}}, nil
}

// retryBriefly repeats a request that met a stale nonce or a passing fault, but not one that met a rate limit.
func retryBriefly(attempt int, _ *http.Request, response *http.Response) time.Duration {
	if attempt > 3 || response.StatusCode == http.StatusTooManyRequests {
		return 0
	}
	return time.Duration(attempt) * time.Second
}

// TLSConfig serves the certificate, and answers the CA's tls-alpn-01 challenge.
func (m *Manager) TLSConfig() *tls.Config {
	config := &tls.Config{NextProtos: []string{"http/1.1", acme.ALPNProto}}
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		switch {
		case slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}):
			return m.autocert.GetCertificate(hello)
		case m.obtained.Load():
			return m.current()
		}
		return nil, errors.New("there is no certificate yet")
	}
	return config
}

// HTTPHandler answers the CA's http-01 challenge, and passes other requests on. Call it before Run.
func (m *Manager) HTTPHandler(others http.Handler) http.Handler {
	return m.autocert.HTTPHandler(others)
}

// current returns the certificate, and orders it if there is none. It always names the same domain and key type,
// whatever a client asked for, so there is only ever one.
func (m *Manager) current() (*tls.Certificate, error) {
	return m.autocert.GetCertificate(&tls.ClientHelloInfo{
		ServerName: m.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// Run loads or orders the certificate, and then watches over autocert's renewals. It returns when ctx ends, though
// not during an order, which autocert cannot cancel.
func (m *Manager) Run(ctx context.Context) {
	for backoff := firstPause; ; {
		pause := time.Hour
		if certificate, err := m.current(); err != nil {
			asked, _ := acme.RateLimit(err)
			pause, backoff = max(backoff, asked), min(2*backoff, longestPause)
			m.log.Error("there is no certificate, so HTTPS does not work: mend the cause, which is this error or a refusal logged before it, then wait or restart",
				"error", err, "next_attempt_in", pause.String())
		} else {
			m.report(certificate.Leaf.NotBefore, certificate.Leaf.NotAfter)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (m *Manager) report(from, until time.Time) {
	if !m.obtained.Swap(true) {
		m.log.Info("HTTPS is ready", "expires", until)
	}
	// Renewal starts when a third of the lifetime is left, or 30 days.
	if time.Until(until) < min(until.Sub(from)/4, 25*24*time.Hour) {
		m.log.Error("the certificate is overdue for renewal", "expires", until)
	}
}
