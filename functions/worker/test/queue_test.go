//go:build cloud

package worker_test

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"playoff/functions/internal/testkit/moto"
)

// queue stands before moto, which takes one call at a time and would never catch up with a burst. Equal reads that wait
// together share one answer, which stays consistent because it is read after all of them were sent. A call whose callers
// have all timed out is dropped.
type queue struct {
	moto    http.Handler
	turn    sync.Mutex
	mu      sync.Mutex
	waiting map[string]*call
}

type call struct {
	callers int
	done    chan struct{}
	answer  *httptest.ResponseRecorder
}

func queueForMoto(t *testing.T) string {
	target, err := url.Parse(moto.Endpoint(t))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(moto.Strict(&queue{moto: httputil.NewSingleHostReverseProxy(target), waiting: map[string]*call{}}))
	t.Cleanup(server.Close)
	return server.URL
}

func (q *queue) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	operation := r.Header.Get("X-Amz-Target")
	key := operation + string(body)
	q.mu.Lock()
	c := q.waiting[key]
	if c == nil {
		c = &call{done: make(chan struct{}), answer: httptest.NewRecorder()}
		if strings.HasSuffix(operation, ".Query") || strings.HasSuffix(operation, ".GetItem") {
			q.waiting[key] = c
		}
		forward := r.Clone(context.Background())
		forward.Body = io.NopCloser(bytes.NewReader(body))
		go q.run(key, c, forward)
	}
	c.callers++
	q.mu.Unlock()

	select {
	case <-c.done:
		maps.Copy(w.Header(), c.answer.Header())
		w.WriteHeader(c.answer.Code)
		_, _ = w.Write(c.answer.Body.Bytes())
	case <-r.Context().Done():
		q.mu.Lock()
		defer q.mu.Unlock()
		c.callers--
	}
}

func (q *queue) run(key string, c *call, r *http.Request) {
	q.turn.Lock()
	defer q.turn.Unlock()
	q.mu.Lock()
	delete(q.waiting, key)
	wanted := c.callers > 0
	q.mu.Unlock()
	if wanted {
		q.moto.ServeHTTP(c.answer, r)
		close(c.done)
	}
}
