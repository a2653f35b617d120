//go:build js && wasm

package workers

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"time"
)

// event is one request or one firing of a cron trigger.
type event struct {
	id      int
	arrival time.Time
}

type eventKey struct{}

func eventOf(ctx context.Context) event {
	e, _ := ctx.Value(eventKey{}).(event)
	return e
}

// Arrival returns when the last byte of ctx's request reached the Worker, which is before any cold start of Go.
func Arrival(ctx context.Context) time.Time { return eventOf(ctx).arrival }

// Serve answers requests with handler and cron triggers with scheduled, and never returns. main must reach it without
// waiting for anything, since Workers allow I/O only during an event. The Worker's text bindings are the environment.
//
// Bodies are buffered. RemoteAddr is the client as Cloudflare saw it, and a request's context ends when its client leaves.
func Serve(handler http.Handler, scheduled func(context.Context) error) {
	var cancels sync.Map // event id → context.CancelFunc
	start := func(m message, work func(context.Context) (message, error)) {
		ctx, cancel := context.WithCancel(
			context.WithValue(context.Background(), eventKey{}, event{m.Event, time.UnixMilli(m.ArrivalMS)}))
		cancels.Store(m.Event, cancel)
		go func() {
			reply := contain(ctx, work)
			cancels.Delete(m.Event)
			cancel()
			reply.Kind, reply.Event = "reply", m.Event
			post(reply)
		}()
	}
	listen(func(m message) {
		switch m.Kind {
		case "request":
			start(m, func(ctx context.Context) (message, error) { return answer(ctx, handler, m) })
		case "scheduled":
			start(m, func(ctx context.Context) (message, error) { return message{}, scheduled(ctx) })
		case "cancel":
			if cancel, ok := cancels.Load(m.Event); ok {
				cancel.(context.CancelFunc)()
			}
		case "fetched":
			fetched(m)
		}
	})
	select {}
}

// contain keeps an error or a panic to the event that caused it.
func contain(ctx context.Context, work func(context.Context) (message, error)) (reply message) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			reply = message{Error: fmt.Sprint("panic: ", cause)}
		}
	}()
	reply, err := work(ctx)
	if err != nil {
		return message{Error: err.Error()}
	}
	return reply
}

func answer(ctx context.Context, handler http.Handler, m message) (message, error) {
	w := &response{header: http.Header{}}
	r, err := http.NewRequestWithContext(ctx, m.Method, m.URL, m.reader())
	if err != nil {
		http.Error(w, "The address is malformed.", http.StatusBadRequest)
		return w.message(), nil
	}
	r.Header, r.ContentLength, r.RequestURI = m.header(), m.contentLength(), r.URL.RequestURI()
	r.RemoteAddr = net.JoinHostPort(r.Header.Get("Cf-Connecting-Ip"), "0")
	// Cloudflare compresses responses itself, and would compress a compressed one again.
	r.Header.Del("Accept-Encoding")
	handler.ServeHTTP(w, r)
	return w.message(), nil
}
