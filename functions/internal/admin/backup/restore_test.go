package backup

import (
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func sample(n int) (records []Record) {
	for i := range n {
		records = append(records, Record{PK: account(i).PK, SK: "-", Version: int64(i + 1), Data: []byte("7")})
	}
	return records
}

func TestRestoreNeedsAnEmptyStoreAndAFormatThatItReads(t *testing.T) {
	g := new(clock).gate(storetest.Open(t), true)
	must.Succeed(t, g.Commit(t.Context(), store.Create(store.FormatKey, 2)))
	_, err := g.Add(t.Context(), store.Key{PK: "visitor", SK: "-"}, 1, 0, time.Unix(2e9, 0))
	must.Succeed(t, err)
	if err := g.BeginRestore(t.Context(), "sum", "3"); err == nil || !strings.Contains(err.Error(), "store format 3") {
		t.Errorf("a later format: %v", err)
	}
	must.Succeed(t, g.Commit(t.Context(), store.Create(account(0), 1)))
	refused(t, g.BeginRestore(t.Context(), "sum", "1"), errNotEmpty)
	refused(t, g.Restore(t.Context(), "sum", sample(2)), errNotRestoring)
	must.Succeed(t, g.Commit(t.Context(), store.Write{Record: store.Record{Key: account(0)}, If: 1, Delete: true}))
	must.Succeed(t, g.BeginRestore(t.Context(), "sum", "1"))
}

func TestAWriteThatLandsAsARestoreBeginsStopsIt(t *testing.T) {
	s := storetest.Open(t)
	g := new(clock).gate(s, true)
	g.sleep = func(time.Duration) { must.Succeed(t, s.Commit(t.Context(), store.Create(account(0), 1))) }
	refused(t, g.BeginRestore(t.Context(), "sum", ""), errNotEmpty)
	must.Succeed(t, g.InService(t.Context()))
}

func TestAnInterruptedRestoreServesNothingAndCanBeRepeated(t *testing.T) {
	c, s, records := new(clock), storetest.Open(t), sample(120)
	g := c.gate(s, false)
	must.Succeed(t, g.BeginRestore(t.Context(), "sum", ""))
	must.Succeed(t, g.Restore(t.Context(), "sum", records[:50]))

	c.pass(1000 * time.Hour)
	g = c.gate(s, false)
	if problem.CodeOf(g.InService(t.Context())) != problem.TryAgain {
		t.Error("a half-restored store is in service")
	}
	refused(t, g.Commit(t.Context(), store.Create(account(999), 1)), store.ErrBusy)
	refused(t, g.Thaw(t.Context()), errRestoring)
	if err := g.BeginRestore(t.Context(), "other", ""); problem.CodeOf(err) != problem.Conflict {
		t.Errorf("another file: %v", err)
	}

	must.Succeed(t, g.BeginRestore(t.Context(), "sum", ""))
	must.Succeed(t, g.Restore(t.Context(), "sum", records))
	must.Succeed(t, g.CompleteRestore(t.Context(), "sum"))
	must.Succeed(t, g.CompleteRestore(t.Context(), "sum"))
	if got := len(contents(t, g)); got != len(records) {
		t.Errorf("%d records, want %d", got, len(records))
	}
	must.Succeed(t, g.Commit(t.Context(), store.Write{Record: store.Record{Key: account(0)}, If: 1, Delete: true}))
	refused(t, g.Restore(t.Context(), "sum", records[:1]), errNotRestoring)
}
