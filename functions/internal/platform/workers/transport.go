//go:build js && wasm

package workers

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
)

// Transport is an http.RoundTripper over fetch. Each fetch is made by the event that its context came from, or by
// another if that one is over. Give the client a Timeout: an event that the platform ends never reports its fetches.
type Transport struct{}

var (
	lastFetch atomic.Int64
	awaited   sync.Map // fetch id → chan message
)

// RoundTrip implements http.RoundTripper. It follows no redirect, which leaves that choice to the http.Client.
func (Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	var body []byte
	if r.Body != nil {
		defer r.Body.Close()
		var err error
		if body, err = io.ReadAll(r.Body); err != nil {
			return nil, err
		}
	}
	ctx := r.Context()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	id, done := int(lastFetch.Add(1)), make(chan message, 1)
	awaited.Store(id, done)
	defer awaited.Delete(id)
	post(message{
		Kind: "fetch", Event: eventOf(ctx).id, Fetch: id,
		Method: r.Method, URL: r.URL.String(), Headers: pairs(r.Header), body: body,
	})
	select {
	case <-ctx.Done():
		post(message{Kind: "abort", Fetch: id})
		return nil, ctx.Err()
	case m := <-done:
		if m.Error != "" {
			return nil, errors.New(m.Error)
		}
		return &http.Response{
			Status: fmt.Sprint(m.Status, " ", http.StatusText(m.Status)), StatusCode: m.Status,
			Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
			Header: m.header(), Body: m.reader(), ContentLength: m.contentLength(), Request: r,
		}, nil
	}
}

func fetched(m message) {
	if done, ok := awaited.Load(m.Fetch); ok {
		done.(chan message) <- m
	}
}
