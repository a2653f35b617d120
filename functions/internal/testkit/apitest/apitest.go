// Package apitest runs the whole app on a loopback port with a clock that the test moves, and speaks to it over HTTP.
package apitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/http/proxy"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/storetest"
)

// AdminKey is the admin key of every test server.
const AdminKey = "the-admin-key-of-this-test"

// Clock is a clock that moves only when it is told to.
type Clock struct {
	mu  sync.Mutex
	now time.Time
}

// Now returns the time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

// Set moves the clock to an RFC 3339 time.
func (c *Clock) Set(text string) {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	c.Advance(at.Sub(c.Now()))
}

// Log is what a server has logged.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Shop is a running server, and a client of it.
type Shop struct {
	T     testing.TB
	App   *app.App
	Store store.Store
	Clock *Clock
	Log   *Log
	URL   string
	// Header is sent with each request.
	Header http.Header
}

// New starts a server on a fresh store, at noon in Shanghai on 3 March 2027.
func New(t testing.TB) *Shop { return On(t, app.Config{Store: storetest.Open(t)}, nil) }

// On starts a server with a configuration. Servers that share a store should share a clock; nil makes a new one.
func On(t testing.TB, config app.Config, clock *Clock) *Shop {
	t.Helper()
	if clock == nil {
		clock = &Clock{now: time.Date(2027, 3, 3, 4, 0, 0, 0, time.UTC)}
	}
	s := &Shop{T: t, Store: config.Store, Clock: clock, Log: &Log{}, Header: http.Header{}}
	config.AdminKey, config.Now, config.Log = AdminKey, clock.Now, slog.New(slog.NewJSONHandler(s.Log, nil))
	var err error
	if s.App, err = app.New(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(proxy.Trust([]netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, s.App))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// With returns a client that also sends a header.
func (s *Shop) With(name, value string) *Shop {
	other := *s
	other.Header = s.Header.Clone()
	other.Header.Set(name, value)
	return &other
}

// As returns a client that uses a key.
func (s *Shop) As(key string) *Shop { return s.With("Authorization", "Bearer "+key) }

// Admin returns a client that uses the admin key.
func (s *Shop) Admin() *Shop { return s.As(AdminKey) }

// From returns a client whose requests a proxy says come from an address.
func (s *Shop) From(address string) *Shop { return s.With("X-Forwarded-For", address) }

// M is a JSON object.
type M = map[string]any

// Post sends a POST under /api/v1.
func (s *Shop) Post(path string, body any) Reply { return s.Do("POST", "/api/v1"+path, body) }

// Get sends a GET under /api/v1.
func (s *Shop) Get(path string) Reply { return s.Do("GET", "/api/v1"+path, nil) }

// Do sends a request. A string body is sent as it is, a nil one not at all, and any other as JSON.
func (s *Shop) Do(method, path string, body any) Reply {
	s.T.Helper()
	text, raw := body.(string)
	if data, _ := json.Marshal(body); !raw && string(data) != "null" {
		text = string(data)
	}
	reply := Reply{t: s.T, request: method + " " + path}
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	request.Header = s.Header.Clone()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.T.Error(err)
		return reply
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	reply.Status, reply.Header, reply.Body = response.StatusCode, response.Header, string(data)
	return reply
}

// Reply is a server's answer.
type Reply struct {
	t       testing.TB
	request string
	Status  int
	Header  http.Header
	Body    string
}

// Text returns the value at a path such as "items.0.code" as text, or "" if it is absent or null. "items.#" is a length.
func (r Reply) Text(path string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(r.Body))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(M)
		items, isList := value.([]any)
		value = object[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(items) {
			value = items[i]
		} else if step == "#" && isList {
			value = len(items)
		}
	}
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// Outcome is "ok", or the error's code.
func (r Reply) Outcome() string {
	if r.Status/100 == 2 {
		return "ok"
	}
	return r.Text("code")
}

// OK stops the test unless the request succeeded, and checks values as Is does.
func (r Reply) OK(pathsAndValues ...any) Reply {
	r.t.Helper()
	return r.Is("ok", pathsAndValues...)
}

// Is stops the test unless the reply has the outcome, and checks that each path has the value that follows it.
func (r Reply) Is(outcome string, pathsAndValues ...any) Reply {
	r.t.Helper()
	if r.Outcome() != outcome {
		r.t.Fatalf("%s: want %s, got %d %.600s", r.request, outcome, r.Status, r.Body)
	}
	if outcome != "ok" && (r.Text("detail") == "" || r.Header.Get("Content-Type") != "application/problem+json") {
		r.t.Errorf("%s: not a problem with a detail: %s", r.request, r.Body)
	}
	for i := 0; i < len(pathsAndValues); i += 2 {
		path, want := pathsAndValues[i].(string), fmt.Sprint(pathsAndValues[i+1])
		if got := r.Text(path); got != want {
			r.t.Errorf("%s: %s is %q, want %q, in %.600s", r.request, path, got, want, r.Body)
		}
	}
	return r
}

// Decode reads the body into a value.
func (r Reply) Decode(value any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Body), value); err != nil {
		r.t.Fatalf("%s: %v", r.request, err)
	}
}
