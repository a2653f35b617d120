package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func refused(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

// clock is time that moves only when a gate sleeps or a test says so.
type clock struct{ ms atomic.Int64 }

func (c *clock) now() time.Time       { return time.UnixMilli(1.8e12 + c.ms.Load()) }
func (c *clock) pass(d time.Duration) { c.ms.Add(d.Milliseconds()) }

func (c *clock) gate(s store.Store, shared bool) *Gate {
	var lag time.Duration
	if shared {
		lag = time.Nanosecond
	}
	g := NewGate(s, lag, c.now)
	g.sleep = c.pass
	return g
}

func account(i int) store.Key { return store.Key{PK: "account#" + strconv.Itoa(i), SK: "-"} }

// shortPages makes a scan of a few records take many pages.
type shortPages struct{ store.Store }

func (s shortPages) Scan(ctx context.Context, cursor string, limit int) ([]store.Record, string, error) {
	return s.Store.Scan(ctx, cursor, min(limit, 3))
}

func contents(t *testing.T, s store.Store) map[store.Key]string {
	t.Helper()
	all := map[store.Key]string{}
	for cursor := ""; ; {
		records, next, err := s.Scan(t.Context(), cursor, 100)
		must.Succeed(t, err)
		for _, r := range portable(records) {
			all[r.stored().Key] = fmt.Sprint(r)
		}
		if cursor = next; cursor == "" {
			return all
		}
	}
}

// pages reads a whole backup, calling between after each page.
func pages(t *testing.T, g *Gate, id string, between func()) (all []Record) {
	t.Helper()
	for cursor := ""; ; between() {
		records, next, err := g.Page(t.Context(), id, cursor)
		must.Succeed(t, err)
		if all, cursor = append(all, records...), next; cursor == "" {
			return all
		}
	}
}

func restored(t *testing.T, records []Record) store.Store {
	t.Helper()
	g := new(clock).gate(storetest.Open(t), false)
	must.Succeed(t, g.BeginRestore(t.Context(), "sum", ""))
	must.Succeed(t, g.Restore(t.Context(), "sum", records))
	must.Succeed(t, g.CompleteRestore(t.Context(), "sum"))
	return g
}

func TestASnapshotIsTheStoreAsItWasWhileWritesGoOn(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := new(clock).gate(shortPages{storetest.Open(t)}, false)
		churn := func() {
			for range 4 {
				doc, err := store.Load[int](t.Context(), g, account(random.IntN(20)))
				must.Succeed(t, err)
				doc.Value, doc.Expires = random.Int(), time.Unix(2e9, 0)
				write := doc.Put()
				if doc.Exists() && random.IntN(3) == 0 {
					write = doc.Delete()
				}
				must.Succeed(t, g.Commit(t.Context(), write))
			}
			_, err := g.Add(t.Context(), store.Key{PK: "counter", SK: strconv.Itoa(random.IntN(3))}, random.Int64N(5)-2, 0, time.Time{})
			must.Succeed(t, err)
		}
		for range 6 {
			churn()
		}
		want := contents(t, g)
		session, err := g.Begin(t.Context(), "one", false)
		must.Succeed(t, err)
		if got := contents(t, restored(t, pages(t, g, session.ID, churn))); !maps.Equal(got, want) {
			t.Errorf("seed %d: restored\n%v\nwant\n%v", seed, got, want)
		}
	}
}

func TestTransfersInFlightAreWholeOrAbsent(t *testing.T) {
	for _, freeze := range []bool{false, true} {
		const accounts = 12
		g := new(clock).gate(shortPages{storetest.Open(t)}, false)
		for i := range accounts {
			must.Succeed(t, g.Commit(t.Context(), store.Create(account(i), 100)))
		}
		ctx, stop := context.WithCancel(t.Context())
		var writers sync.WaitGroup
		for w := range 3 {
			writers.Go(func() {
				for i := w; ctx.Err() == nil; i++ {
					from, err1 := store.Load[int](t.Context(), g, account(i%accounts))
					to, err2 := store.Load[int](t.Context(), g, account((i+7)%accounts))
					if from.Value, to.Value = from.Value-i, to.Value+i; err1 == nil && err2 == nil {
						_ = g.Commit(t.Context(), from.Put(), to.Put()) // Conflicts and refusals are expected.
					}
				}
			})
		}
		for range 5 {
			time.Sleep(10 * time.Millisecond)
			_, err := g.Begin(t.Context(), "one", freeze)
			must.Succeed(t, err)
			balances, sum := map[string]int{}, 0
			for _, r := range pages(t, g, "one", func() { time.Sleep(2 * time.Millisecond) }) {
				balances[r.PK], _ = strconv.Atoi(string(r.Data))
			}
			for _, balance := range balances {
				sum += balance
			}
			if sum != 100*accounts {
				t.Errorf("freeze %v: the accounts add up to %d", freeze, sum)
			}
			must.Succeed(t, g.End(t.Context(), "one"))
		}
		stop()
		writers.Wait()
	}
}

func TestAFreezeHoldsOnEveryInstanceUntilItsLeaseEnds(t *testing.T) {
	c, s := new(clock), storetest.Open(t)
	one, other := c.gate(s, true), c.gate(s, true)
	write := func() error {
		_, err := other.Add(t.Context(), account(0), 1, 0, time.Time{})
		return err
	}
	start := c.now()
	_, err := one.Begin(t.Context(), "one", false)
	must.Succeed(t, err)
	if c.now().Sub(start) <= writeWindow {
		t.Error("Begin did not outwait the writes in flight")
	}
	_, err = other.Begin(t.Context(), "two", false)
	refused(t, err, errRunning)
	for range 4 {
		c.pass(lease / 2)
		refused(t, write(), store.ErrBusy)
		_, _, err = other.Page(t.Context(), "one", "")
		must.Succeed(t, err)
	}
	must.Succeed(t, other.InService(t.Context()))

	c.pass(lease + leaseMargin)
	must.Succeed(t, write())
	_, _, err = one.Page(t.Context(), "one", "")
	refused(t, err, errLapsed)
	refused(t, one.Move(t.Context(), "one"), errLapsed)
}

func TestAnAbandonedSnapshotLapses(t *testing.T) {
	c := new(clock)
	g := c.gate(storetest.Open(t), false)
	_, err := g.Begin(t.Context(), "one", false)
	must.Succeed(t, err)
	_, err = g.Begin(t.Context(), "two", false)
	refused(t, err, errRunning)
	refused(t, g.Move(t.Context(), "one"), errLapsed)
	c.pass(2 * lease)
	_, _, err = g.Page(t.Context(), "one", "")
	refused(t, err, errLapsed)
	_, err = g.Begin(t.Context(), "two", false)
	must.Succeed(t, err)
}

func TestAMovedStoreStaysFrozenUntilThawed(t *testing.T) {
	c, s := new(clock), storetest.Open(t)
	g := c.gate(s, false)
	_, err := g.Begin(t.Context(), "one", true)
	must.Succeed(t, err)
	must.Succeed(t, g.Move(t.Context(), "one"))
	c.pass(1000 * time.Hour)

	g = c.gate(s, false) // as after a restart
	again, err := g.Begin(t.Context(), "two", false)
	must.Succeed(t, err)
	pages(t, g, again.ID, func() {})
	must.Succeed(t, g.End(t.Context(), again.ID))
	refused(t, g.Commit(t.Context(), store.Create(account(0), 1)), store.ErrBusy)
	if problem.CodeOf(g.InService(t.Context())) != problem.TryAgain {
		t.Error("a moved store is in service")
	}
	must.Succeed(t, g.Thaw(t.Context()))
	must.Succeed(t, g.Commit(t.Context(), store.Create(account(0), 1)))
}

func TestLargeRecordsMakeShortPages(t *testing.T) {
	g := new(clock).gate(storetest.Open(t), false)
	for i := range 16 {
		record := store.Record{Key: account(i), Version: 1, Data: bytes.Repeat([]byte{byte(i)}, 256<<10)}
		must.Succeed(t, g.Commit(t.Context(), store.Write{Record: record}))
	}
	_, err := g.Begin(t.Context(), "one", false)
	must.Succeed(t, err)
	count := 1
	all := pages(t, g, "one", func() { count++ })
	if len(all) != 16 || count < 3 {
		t.Errorf("%d records in %d pages", len(all), count)
	}
	if !maps.Equal(contents(t, restored(t, all)), contents(t, g)) {
		t.Error("the restored store differs")
	}
}
