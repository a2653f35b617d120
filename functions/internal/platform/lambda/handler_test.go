package lambda

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/testkit/storetest"
)

func invocation(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func event(secret, viewer string) *request {
	e := &request{RawPath: "/", Headers: map[string]string{originHeader: secret, viewerHeader: viewer, "x-forwarded-for": "192.0.2.66"}}
	e.RequestContext.DomainName, e.RequestContext.HTTP.Method = "function.example", http.MethodPost
	return e
}

func TestOnlyCloudFrontIsBelieved(t *testing.T) {
	for _, tc := range []struct {
		secret, viewer, path string
		status               int // 0: the invocation fails
		client               string
	}{
		{"secret", "198.51.100.10:46532", "/", 204, "198.51.100.10:46532"},
		{"secret", "2001:0db8:85a3:0000:0000:8a2e:0370:7334:46532", "/", 204, "[2001:db8:85a3::8a2e:370:7334]:46532"},
		{"secret", "2001:db8::1:443", "/", 204, "[2001:db8::1]:443"},
		{"secret", "[2001:db8::1]:443", "/", 204, "[2001:db8::1]:443"},
		{"secret", "", "/", 0, ""},
		{"secret", "somewhere:80", "/", 0, ""},
		{"secret", "198.51.100.10:1", "/%zz", 400, ""},
		{"secre", "198.51.100.10:1", "/", 403, ""},
		{"", "198.51.100.10:1", "/", 403, ""},
	} {
		var client string
		e := event(tc.secret, tc.viewer)
		e.RawPath = tc.path
		got, err := serveURL(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			client = r.RemoteAddr + r.Header.Get(originHeader)
			w.WriteHeader(http.StatusNoContent)
		}), "secret")(t.Context(), e)
		if client != tc.client || (err != nil) != (tc.status == 0) || err == nil && got.StatusCode != tc.status {
			t.Errorf("%+v: client %q, answer %+v, %v", tc, client, got, err)
		}
	}
}

func TestBytesPassBothWaysAndTheHandlerEndsFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ended := event("secret", "198.51.100.10:1"), false
		e.Body, e.IsBase64Encoded = base64.StdEncoding.EncodeToString([]byte("\x00\xff\x89PNG")), true
		got, err := serveURL(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(w, r.Body)
			time.Sleep(time.Second)
			ended = true
		}), "secret")(t.Context(), e)
		if err != nil || got.Body != e.Body || !got.IsBase64Encoded || !ended {
			t.Errorf("answer %+v (%v), ended %v", got, err, ended)
		}
	})
}

func TestOnlyAColdStartIsGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, tc := range []struct {
			warm             bool
			waited, credited time.Duration
		}{
			{false, 700 * time.Millisecond, 700 * time.Millisecond},
			{false, time.Minute, maxColdStart},
			{false, -time.Second, 0},
			{true, time.Minute, 0},
		} {
			var e request
			e.RequestContext.TimeEpoch = time.Now().Add(-tc.waited).UnixMilli()
			if got := time.Since(arrival(&e, tc.warm)); got != tc.credited {
				t.Errorf("%+v: %v", tc, got)
			}
		}
	})
}

func TestATickFailsOnlyForAFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fault := errors.New("no table")
		if err := onSchedule(func(context.Context) error { return fault })(invocation(t)); !errors.Is(err, fault) {
			t.Errorf("a fault: %v", err)
		}
		if err := onSchedule(func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })(invocation(t)); err != nil {
			t.Errorf("out of time: %v", err)
		}
	})
}

func TestABadSettingIsNamed(t *testing.T) {
	for want, env := range map[string]map[string]string{
		"PLAYOFF_ROLE":          {"PLAYOFF_ROLE": "cashier", "PLAYOFF_ORIGIN_SECRET": "secret"},
		"PLAYOFF_ORIGIN_SECRET": {"PLAYOFF_ROLE": "shopper"},
	} {
		_, err := newHandler(t.Context(), storetest.Open(t), func(name string) string { return env[name] }, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", env, err)
		}
	}
}
