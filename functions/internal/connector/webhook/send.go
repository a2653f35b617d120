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

	"playoff/functions/internal/event"
)

func (s *Service) send(ctx context.Context, endpoint Endpoint, m event.Message) event.Result {
	response, err := s.post(ctx, endpoint, m)
	if err != nil {
		return event.Result{Outcome: event.Failed, Error: describe(err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // This lets the connection be used again.
	return resultOf(response.StatusCode, parseRetryAfter(response.Header.Get("Retry-After"), s.config.Now()))
}

// resultOf reads an answer as Standard Webhooks recommends.
func resultOf(status int, retryAfter time.Duration) event.Result {
	if status/100 == 2 {
		return event.Result{Outcome: event.Accepted, Status: status}
	}
	result := event.Result{
		Outcome: event.Failed, Status: status, RetryAfter: retryAfter,
		Error: strings.TrimSpace(fmt.Sprintf("the endpoint answered %d %s", status, http.StatusText(status))),
	}
	switch {
	case status == http.StatusGone:
		result.Outcome = event.Gone
	case retryAfter > 0 || status == http.StatusTooManyRequests || status == http.StatusBadGateway || status == http.StatusGatewayTimeout:
		result.Outcome = event.SlowDown
	}
	return result
}

func (s *Service) post(ctx context.Context, endpoint Endpoint, m event.Message) (*http.Response, error) {
	signer, err := standardwebhooks.NewWebhook(endpoint.Secret)
	if err != nil {
		return nil, err
	}
	now := s.config.Now()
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
	return s.client.Do(request)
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
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}
