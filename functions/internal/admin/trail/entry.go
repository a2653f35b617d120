package trail

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"playoff/functions/internal/store"
)

// Entry is the change that one request may make. It is stored in the request's first commit, so a request that commits
// nothing leaves no entry, and one that fails after a commit leaves one.
type Entry struct {
	key     store.Key
	subject func() string

	mu     sync.Mutex
	change Change
	// stored says that the entry is in the store, and unsure that a commit which held it has an unknown outcome.
	stored, unsure bool
	// required says that something has changed without the entry, which Finish must then store.
	required bool
}

type entryKey struct{}

// Begin returns a context whose commits through Wrap are recorded as the given change. Its subject is asked for
// each time that the entry is written, since a request may learn it late.
func Begin(ctx context.Context, change Change, subject func() string) (context.Context, *Entry) {
	key := store.Key{PK: changesPK, SK: fmt.Sprintf("%019d-%s", change.At.UnixNano(), rand.Text()[:8])}
	entry := &Entry{key: key, subject: subject, change: change}
	return context.WithValue(ctx, entryKey{}, entry), entry
}

func update(ctx context.Context, edit func(*Entry)) {
	if entry, ok := ctx.Value(entryKey{}).(*Entry); ok {
		entry.mu.Lock()
		defer entry.mu.Unlock()
		edit(entry)
	}
}

// Describe says what the current request changes, in place of anything said before. It may be called before or after
// the commit, and makes no entry by itself.
func Describe(ctx context.Context, details ...Detail) {
	update(ctx, func(e *Entry) { e.change.Details = shorten(details) })
}

// Require makes an entry for a change that was not committed through Wrap.
func Require(ctx context.Context) { update(ctx, func(e *Entry) { e.required = true }) }

// Ignore returns a context whose commits make no entry, for writes that change nothing that a person could see.
func Ignore(ctx context.Context) context.Context { return context.WithValue(ctx, entryKey{}, nil) }

type auditedStore struct{ store.Store }

// Wrap returns a store that adds the entry of the current request to that request's first commit.
func Wrap(s store.Store) store.Store { return auditedStore{s} }

func (w auditedStore) Commit(ctx context.Context, writes ...store.Write) error {
	entry, ok := ctx.Value(entryKey{}).(*Entry)
	if !ok {
		return w.Store.Commit(ctx, writes...)
	}
	entry.mu.Lock()
	if entry.stored {
		entry.mu.Unlock()
		return w.Store.Commit(ctx, writes...)
	}
	defer entry.mu.Unlock()
	return entry.commitWith(ctx, w.Store, writes)
}

func (e *Entry) commitWith(ctx context.Context, s store.Store, writes []store.Write) error {
	if e.unsure {
		record, err := s.Get(ctx, e.key)
		if err != nil {
			return err
		}
		e.stored = record.Version != 0
	}
	if e.stored || len(writes) == store.MaxWrites {
		err := s.Commit(ctx, writes...)
		e.required = e.required || err == nil || errors.Is(err, store.ErrUncertain)
		return err
	}
	err := s.Commit(ctx, append(slices.Clip(writes), e.write(0))...)
	e.stored, e.unsure = err == nil, e.unsure || errors.Is(err, store.ErrUncertain)
	return err
}

func (e *Entry) write(version int64) store.Write {
	e.change.Subject = e.subject()
	return store.Doc[Change]{Key: e.key, Version: version, Value: e.change}.Put()
}

// Finish gives the entry its final subject and details, if the request changed anything.
func (e *Entry) Finish(ctx context.Context, s store.Store) error {
	if !e.stored && !e.unsure && !e.required {
		return nil
	}
	return store.Do(ctx, func() error {
		record, err := s.Get(ctx, e.key)
		final := e.write(record.Version)
		if err != nil || record.Version == 0 && !e.required || bytes.Equal(record.Data, final.Data) {
			return err
		}
		return s.Commit(Ignore(ctx), final)
	})
}
