package monitor

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

const (
	// checkEvery is how long a verdict is used, and probeEvery how long a successful test write is trusted.
	checkEvery   = time.Second
	probeEvery   = 5 * time.Second
	checkTimeout = 3 * time.Second
	// roomBytes is the size of the test write after a failed write. A full disk often has room for a few bytes.
	roomBytes = 256 << 10
	// probeLife lets the store remove a test record that a crash has left behind.
	probeLife = time.Minute
)

// Verdict says whether an instance can do its work. Anyone may read it, so it names no file, table or error.
type Verdict string

// The verdicts. A deployment that has moved or is being restored gives the gate's message.
const (
	Ready      Verdict = ""
	Unreadable Verdict = "The store cannot be read."
	Unwritable Verdict = "The store does not take writes."
	Silent     Verdict = "The store does not answer."
)

// ServeHTTP answers a readiness check.
func (v Verdict) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if v != Ready {
		http.Error(w, "not ready: "+string(v), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "ok\n")
}

// Readiness tries the store when it is asked, at a bounded rate. Only its own test decides, so that neither one bad
// record nor one bad request can take an instance out of service.
type Readiness struct {
	store     *ObservedStore
	inService func(context.Context) error
	// local says that the store is a file, which can run out of room.
	local  bool
	log    *slog.Logger
	now    func() time.Time
	recent sharedRead[Verdict]

	// Only the one running check uses these.
	verdict Verdict
	probed  time.Time
}

// NewReadiness returns the check of a store. The test write goes beneath the gate of backups, whose freeze is no fault.
// inService reads the store, and returns a problem if the deployment is out of service.
func NewReadiness(s *ObservedStore, local bool, inService func(context.Context) error, now func() time.Time, log *slog.Logger) *Readiness {
	r := &Readiness{store: s, inService: inService, local: local, log: log, now: now}
	r.recent = sharedRead[Verdict]{now: now, timeout: checkTimeout, read: r.judge}
	return r
}

// Check returns a verdict that is about a second old at most.
func (r *Readiness) Check(ctx context.Context) Verdict {
	verdict, ok := r.recent.get(ctx)
	if !ok && !r.store.wrote.Load() {
		return Silent
	}
	return verdict
}

func (r *Readiness) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.Check(request.Context()).ServeHTTP(w, request)
}

func (r *Readiness) judge(ctx context.Context) (Verdict, time.Duration) {
	r.store.wrote.Store(false)
	verdict, err := r.try(ctx)
	// A store that refuses the test but takes other writes is only busy. Another instance would do no better.
	if busy(err) && r.store.wrote.Load() {
		verdict = Ready
	}
	if verdict != r.verdict && verdict == Ready {
		r.log.Info("ready again")
	} else if verdict != r.verdict {
		r.log.Error("not ready", "reason", string(verdict), "error", err)
	}
	r.verdict = verdict
	return verdict, checkEvery
}

func (r *Readiness) try(ctx context.Context) (Verdict, error) {
	err := store.Do(ctx, func() error { return r.inService(ctx) })
	if refusal, ok := errors.AsType[*problem.Error](err); ok && refusal.Code == problem.TryAgain {
		return Verdict(refusal.Detail), err
	} else if err != nil {
		return Unreadable, err
	}
	failed := r.store.failed.Swap(false) || r.verdict == Unwritable
	if !failed && r.verdict == Ready && r.now().Sub(r.probed) < probeEvery {
		return Ready, nil
	}
	size := 0
	if failed && r.local {
		size = roomBytes
	}
	if err := r.probe(ctx, size); err != nil {
		return Unwritable, err
	}
	r.probed = r.now()
	return Ready, nil
}

// probe writes a record and deletes it. Its partition is one that backups and restores leave out, and that every Lambda
// role may write. Its key is random, so that instances never conflict.
func (r *Readiness) probe(ctx context.Context, size int) error {
	doc := store.Doc[string]{Value: strings.Repeat("x", size), Expires: r.now().Add(probeLife)}
	err := store.Do(ctx, func() error {
		doc.Key = store.Key{PK: store.FormatKey.PK, SK: "probe#" + rand.Text()}
		return r.store.Store.Commit(ctx, doc.Put())
	})
	if err != nil {
		return err
	}
	doc.Version = 1
	if err = r.store.Store.Commit(ctx, doc.Delete()); busy(err) {
		return nil
	}
	return err
}
