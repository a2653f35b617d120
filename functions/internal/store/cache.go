package store

import (
	"context"
	"sync"
	"time"
)

const maxCached = 1024

// Cache holds the few documents that every request reads, since one DynamoDB key serves only 3,000 reads a second.
//
// A copy is used for Lag at most. A writer calls AwaitExpiry before it acknowledges a change, so no instance ever acts on
// a copy older than an acknowledged change. With no lag, as on a store that is not shared, every Load reads the store.
// Values are shared between callers, who must not change them.
type Cache[T any] struct {
	store   Store
	lag     time.Duration
	mu      sync.Mutex
	entries map[Key]cached[T]
}

type cached[T any] struct {
	doc  Doc[T]
	read time.Time
}

// NewCache returns a cache whose copies are at most lag old.
func NewCache[T any](s Store, lag time.Duration) *Cache[T] {
	return &Cache[T]{store: s, lag: lag, entries: map[Key]cached[T]{}}
}

// Load returns a recent copy of the document.
func (c *Cache[T]) Load(ctx context.Context, key Key) (Doc[T], error) {
	return c.load(ctx, key, c.lag)
}

// Reload reads the store, however recent the copy is. If that fails, the copy is kept.
func (c *Cache[T]) Reload(ctx context.Context, key Key) (Doc[T], error) { return c.load(ctx, key, 0) }

func (c *Cache[T]) load(ctx context.Context, key Key, maxAge time.Duration) (Doc[T], error) {
	c.mu.Lock()
	entry, ok := c.entries[key]
	c.mu.Unlock()
	now := time.Now()
	if ok && now.Sub(entry.read) < maxAge {
		return entry.doc, nil
	}
	record, err := c.store.Get(ctx, key)
	if err != nil {
		return Doc[T]{}, err
	}
	if record.Key = key; !ok || record.Version != entry.doc.Version {
		if entry.doc, err = Decode[T](record); err != nil {
			return Doc[T]{}, err
		}
	}
	entry.read = now
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.entries) >= maxCached {
		clear(c.entries)
	}
	c.entries[key] = entry
	return entry.doc, nil
}

// Last returns the copy that this instance read last, however old.
func (c *Cache[T]) Last(key Key) Doc[T] {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[key].doc
}

// Forget drops this instance's copy, so that not even Last returns it. Call it when the document may have changed.
func (c *Cache[T]) Forget(key Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// AwaitExpiry waits until no instance can still hold a copy from before a change committed at the given time.
func (c *Cache[T]) AwaitExpiry(committed time.Time) { time.Sleep(time.Until(committed.Add(c.lag))) }
