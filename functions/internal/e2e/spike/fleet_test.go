package spike

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/http/api"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/simulated"
)

const adminKey = "the-admin-key-of-a-simulated-shop"

type object = map[string]any

// fleet is the deployment: instances that share only the table, and take requests in turn.
type fleet struct {
	t        *testing.T
	records  *journal
	table    store.Store
	shoppers []atomic.Pointer[app.App]
	shop     atomic.Pointer[app.App]
	turn     atomic.Int64
	crashes  atomic.Int64
	busy     atomic.Int64 // nanoseconds spent on players' requests
}

func newFleet(t *testing.T, instances int) *fleet {
	f := &fleet{t: t, records: &journal{Store: simulated.NewMemory()}, shoppers: make([]atomic.Pointer[app.App], instances)}
	f.table = crashingStore{simulated.New(f.records)}
	f.shop.Store(f.boot(app.Shop))
	for i := range f.shoppers {
		f.shoppers[i].Store(f.boot(app.Shopper))
	}
	return f
}

func (f *fleet) boot(role app.Role) *app.App {
	instance, err := app.New(f.t.Context(), app.Config{
		Store: f.table, Shared: true, Serverless: true, Role: role, AdminKey: adminKey, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		f.t.Errorf("start an instance: %v", err)
	}
	return instance
}

// call is one HTTP request.
type call struct {
	method, path string
	body         any
	// from is a player's address. Without one, the call is the shop's.
	from  string
	meter *simulated.Meter
	// crashAt, above 0, kills the instance at that step: before its first store call, after it, before the second...
	crashAt int64
}

// reply is what came back. Its status is 0 when the instance crashed.
type reply struct {
	status int
	body   []byte
}

// final reports whether the reply is a verdict, rather than a reason to send the request again.
func (r reply) final() bool { return r.status != 0 && r.status != http.StatusServiceUnavailable }

func (f *fleet) send(c call) reply {
	body, err := json.Marshal(c.body)
	if err != nil {
		f.t.Error(err)
	}
	ctx := f.t.Context()
	if c.meter != nil {
		ctx = simulated.WithMeter(ctx, c.meter)
	}
	if c.crashAt > 0 {
		ctx = withCrashAt(ctx, c.crashAt)
	}
	request, answer := httptest.NewRequestWithContext(ctx, c.method, api.Prefix+c.path, bytes.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	instance, role := &f.shop, app.Shop
	if c.from == "" {
		request.Header.Set("Authorization", "Bearer "+adminKey)
	} else {
		request.RemoteAddr = c.from
		instance, role = &f.shoppers[f.turn.Add(1)%int64(len(f.shoppers))], app.Shopper
		defer func(began time.Time) { f.busy.Add(int64(time.Since(began))) }(time.Now())
	}
	instance.Load().ServeHTTP(answer, request)
	if c.crashAt > 0 { // a request that has fewer steps than that crashes just before it answers
		f.crashes.Add(1)
		instance.Store(f.boot(role))
		return reply{}
	}
	return reply{answer.Code, answer.Body.Bytes()}
}

// retryUntilAnswered sends the call until it gets a verdict, as the page does, and says how many requests that took.
func (f *fleet) retryUntilAnswered(c call) (r reply, requests int) {
	for requests = 1; ; requests++ {
		if r = f.send(c); r.final() || requests == 60 {
			return r, requests
		}
		c.crashAt = 0
		time.Sleep(time.Second)
	}
}

// get insists on a call that must succeed.
func get[T any](f *fleet, c call) (value T) {
	r, _ := f.retryUntilAnswered(c)
	if err := json.Unmarshal(r.body, &value); err != nil || r.status/100 != 2 {
		f.t.Errorf("%s %s: %d %s", c.method, c.path, r.status, r.body)
	}
	return value
}

// journal notes when each record was first committed.
type journal struct {
	store.Store
	created sync.Map // store.Key to time.Time
}

func (j *journal) Commit(ctx context.Context, writes ...store.Write) error {
	err := j.Store.Commit(ctx, writes...)
	for _, w := range writes {
		if err == nil {
			j.created.LoadOrStore(w.Key, time.Now())
		}
	}
	return err
}

type crashKey struct{}

var errCrashed = errors.New("the instance has crashed")

func withCrashAt(ctx context.Context, steps int64) context.Context {
	stepsLeft := new(atomic.Int64)
	stepsLeft.Store(steps)
	return context.WithValue(ctx, crashKey{}, stepsLeft)
}

// crashingStore fails all of a request's calls from the step at which it crashes, so that it cannot even clean up.
type crashingStore struct{ store.Store }

func unlessCrashed[T any](ctx context.Context, call func() (T, error)) (none T, err error) {
	stepsLeft, lit := ctx.Value(crashKey{}).(*atomic.Int64)
	if !lit {
		return call()
	}
	if stepsLeft.Add(-1) > 0 {
		if value, err := call(); stepsLeft.Add(-1) > 0 {
			return value, err
		}
	}
	return none, errCrashed
}

func (m crashingStore) Get(ctx context.Context, key store.Key) (store.Record, error) {
	return unlessCrashed(ctx, func() (store.Record, error) { return m.Store.Get(ctx, key) })
}

func (m crashingStore) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	return unlessCrashed(ctx, func() ([]store.Record, error) { return m.Store.List(ctx, query) })
}

func (m crashingStore) Commit(ctx context.Context, writes ...store.Write) error {
	_, err := unlessCrashed(ctx, func() (any, error) { return nil, m.Store.Commit(ctx, writes...) })
	return err
}

func (m crashingStore) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	return unlessCrashed(ctx, func() (int64, error) { return m.Store.Add(ctx, key, n, limit, expires) })
}
