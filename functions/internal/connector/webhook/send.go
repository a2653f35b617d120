package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	// sendTimeout is the least that Standard Webhooks recommends, which leaves a scheduled run the most time to start sends.
	sendTimeout = 15 * time.Second
	// maxRetryAfter keeps a mistaken header from silencing an endpoint for good.
	maxRetryAfter = 24 * time.Hour
)

// Attempt is how an endpoint answered one request. It holds nothing of the answer but its status, so that it cannot be
// used to read what is at an address.
type Attempt struct {
	Accepted   bool   `json:"accepted" doc:"The endpoint answered 2xx."`
	Status     int    `json:"status,omitempty" doc:"The endpoint's HTTP status, if it answered."`
	Error      string `json:"error,omitempty"`
	DurationMS int64  `json:"duration_ms"`

	messageID string
	ended     time.Time
	// retryAfter is the wait that the endpoint asked for.
	retryAfter time.Duration
}

// overloaded reports whether the endpoint asks for fewer requests.
func (a Attempt) overloaded() bool {
	return a.retryAfter > 0 ||
		a.Status == http.StatusTooManyRequests || a.Status == http.StatusBadGateway || a.Status == http.StatusGatewayTimeout
}

func (o *Outbox) send(ctx context.Context, endpoint Endpoint, m message) Attempt {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	began := time.Now()
	response, err := o.post(ctx, endpoint, m)
	a := Attempt{DurationMS: time.Since(began).Milliseconds(), messageID: m.ID, ended: o.now()}
	if err != nil {
		a.Error = describe(err)
		return a
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // so that the connection can be used again
	if a.Status, a.Accepted = response.StatusCode, response.StatusCode/100 == 2; !a.Accepted {
		a.Error = strings.TrimSpace(fmt.Sprintf("the endpoint answered %d %s", a.Status, http.StatusText(a.Status)))
		a.retryAfter = parseRetryAfter(response.Header.Get("Retry-After"), a.ended)
	}
	return a
}

func (o *Outbox) post(ctx context.Context, endpoint Endpoint, m message) (*http.Response, error) {
	signer, err := standardwebhooks.NewWebhook(endpoint.Secret)
	if err != nil {
		return nil, err
	}
	now := o.now()
	signature, err := signer.Sign(m.ID, now, m.Body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.URL, bytes.NewReader(m.Body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Playoff")
	request.Header.Set(standardwebhooks.HeaderWebhookID, m.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return o.client.Do(request)
}

// describe words an error in fixed phrases, which the console translates. The error's own text can quote what the
// other side sent, or a secret in the endpoint's address.
func describe(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the endpoint's name could not be resolved"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the endpoint's certificate is expired, untrusted or for another name"
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return "the endpoint did not answer in time"
	}
	switch {
	case errors.Is(err, errPrivate):
		return errPrivate.Error()
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the endpoint refused the connection"
	}
	return "the connection failed before the endpoint gave an HTTP answer"
}

// parseRetryAfter reads a number of seconds or an HTTP date. Anything else, or a date that has passed, asks for no wait.
func parseRetryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, uint64(maxRetryAfter/time.Second))) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	return 0
}
