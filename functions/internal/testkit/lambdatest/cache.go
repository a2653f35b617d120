package lambdatest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"
)

// cache keeps answers as CloudFront's documentation describes. An expired copy stands in for a 5xx, but never for a 4xx.
type cache struct {
	mu     sync.Mutex
	copies map[string]*storedCopy
}

type storedCopy struct {
	answer  *httptest.ResponseRecorder
	expires time.Time
}

func (c *cache) get(key string, ask func() *httptest.ResponseRecorder) *httptest.ResponseRecorder {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := c.copies[key]
	if kept != nil && time.Now().Before(kept.expires) {
		return kept.answer
	}
	answer := ask()
	if kept != nil && answer.Code >= http.StatusInternalServerError {
		if limit, limited := directive(kept.answer, "stale-if-error"); !limited || time.Since(kept.expires) < limit {
			return kept.answer
		}
	}
	if life, ok := directive(answer, "max-age"); ok && answer.Code == http.StatusOK {
		c.copies[key] = &storedCopy{answer, time.Now().Add(life)}
	}
	return answer
}

func (c *cache) age(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kept := range c.copies {
		kept.expires = kept.expires.Add(-by)
	}
}

// directive reads a duration from an answer's Cache-Control.
func directive(answer *httptest.ResponseRecorder, name string) (time.Duration, bool) {
	_, rest, _ := strings.Cut(answer.Header().Get("Cache-Control"), name+"=")
	seconds, _, _ := strings.Cut(rest, ",")
	duration, err := time.ParseDuration(seconds + "s")
	return duration, err == nil
}
