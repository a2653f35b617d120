package client_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/http/client"
	"playoff/functions/internal/prize"
	"playoff/functions/internal/stock/codefile"
	"playoff/functions/internal/store"
	"playoff/functions/internal/store/bolt"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

func quiet(int) {}

// newShop is on bbolt under every build tag, since moto copies its whole table for each commit.
func newShop(t *testing.T) *apitest.Shop {
	file, err := bolt.Open(filepath.Join(t.TempDir(), "playoff.db"))
	must.Succeed(t, err)
	t.Cleanup(func() { file.Close() })
	return apitest.On(t, app.Config{Store: file}, nil)
}

func withPool(t *testing.T) *apitest.Shop {
	s := newShop(t)
	s.Put("reward: {tiers: [{id: own, percent_off: 15, codes: pool}]}").OK()
	return s
}

func connect(t *testing.T, address string) *client.Client {
	c, err := client.New(address, apitest.AdminKey)
	must.Succeed(t, err)
	return c
}

// lossy returns a client whose every third request is carried out, but answered by a gateway's timeout.
func lossy(t *testing.T, s *apitest.Shop) *client.Client {
	var requests atomic.Int32
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1)%3 == 2 {
			w.WriteHeader(http.StatusGatewayTimeout)
			w = httptest.NewRecorder()
		}
		s.App.ServeHTTP(w, r)
	}))
	t.Cleanup(gateway.Close)
	return connect(t, gateway.URL)
}

func writeCodes(w io.Writer, n int) {
	for i := range n {
		fmt.Fprintf(w, "BF%010X\n", uint64(i)*2654435761%(1<<40))
	}
}

// addCoupons stores coupons as claims do, without playing for each.
func addCoupons(t *testing.T, s *apitest.Shop, n int) {
	const each = store.MaxWrites / 2
	_, err := store.Gather((n+each-1)/each, func(batch int) (struct{}, error) {
		var writes []store.Write
		for i := batch * each; i < min(n, (batch+1)*each); i++ {
			issue, err := s.App.Coupons.Issue(t.Context(), coupon.Coupon{
				Code: coupon.NewCode(), Campaign: "sale", Tier: "given", Prize: prize.Prize{PercentOffBP: 1500}, Currency: "CNY", Exponent: 2,
				Claimed: s.Clock.Now().Add(time.Duration(i/3) * time.Millisecond), WonBy: coupon.WinningGame{Play: fmt.Sprint(i), Game: make([]byte, 100)},
			}, false)
			if writes = append(writes, issue...); err != nil {
				return struct{}{}, err
			}
		}
		return struct{}{}, s.Store.Commit(t.Context(), writes...)
	})
	must.Succeed(t, err)
}

func exportedCodes(t *testing.T, c *client.Client, kind string) (codes []string) {
	var file bytes.Buffer
	rows, err := c.Export(t.Context(), &file, "sale", kind, "", quiet)
	must.Succeed(t, err)
	for entry, err := range codefile.Read(&file, "") {
		if must.Succeed(t, err); entry.Problem != "" {
			t.Fatalf("line %d: %s", entry.Line, entry.Problem)
		}
		codes = append(codes, entry.Code)
	}
	if rows != len(codes) {
		t.Errorf("%d rows reported and %d written", rows, len(codes))
	}
	return slices.Sorted(slices.Values(codes))
}

func TestLongJobsAreExactThoughRepliesAreLost(t *testing.T) {
	s := withPool(t)
	c := lossy(t, s)
	var file strings.Builder
	writeCodes(&file, 3100)
	tally, err := c.Pool("sale", "own").Import(t.Context(), codefile.Read(strings.NewReader(file.String()), ""), quiet, quiet)
	if err != nil || tally.Added != 3100 || tally.Present != 0 {
		t.Fatalf("imported %+v, %v", tally, err)
	}
	if got := exportedCodes(t, c, "codes"); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(file.String()))) {
		t.Fatalf("the pool has %d codes, or other ones", len(got))
	}
	if added, err := c.Pool("sale", "own").Generate(t.Context(), 2100, quiet); added != 2100 || err != nil {
		t.Fatalf("generated %d, %v", added, err)
	}
	addCoupons(t, s, 900)
	codes, coupons := exportedCodes(t, c, "codes"), exportedCodes(t, c, "coupons")
	if len(codes) != 5200 || len(coupons) != 900 {
		t.Fatalf("%d codes and %d coupons", len(codes), len(coupons))
	}

	var saved bytes.Buffer
	running, err := c.BeginBackup(t.Context(), false)
	must.Succeed(t, err)
	_, err = running.Write(t.Context(), &saved, quiet)
	must.Succeed(t, err)
	must.Succeed(t, running.End(t.Context()))
	next := newShop(t)
	_, err = lossy(t, next).Restore(t.Context(), bytes.NewReader(saved.Bytes()), quiet)
	must.Succeed(t, err)
	if c = connect(t, next.URL); !slices.Equal(exportedCodes(t, c, "codes"), codes) || !slices.Equal(exportedCodes(t, c, "coupons"), coupons) {
		t.Error("the restored shop differs")
	}
}

func TestAnotherKindOfServerIsNamedAsSuch(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"answered 404":                 http.NotFound,
		"answered 301":                 func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusMovedPermanently) },
		"does not answer like Playoff": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
	} {
		server := httptest.NewServer(handler)
		if err := connect(t, server.URL).Get(t.Context(), "/keys", new(any)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		server.Close()
	}
}

func TestAFileOfManyRequestsIsAddedWholeOrNotAtAll(t *testing.T) {
	s := newShop(t)
	s.Put("budget: 2400", "reward: {tiers: [{id: own, amount_off: 1, codes: pool}]}").OK()
	c := lossy(t, s)
	own := c.Pool("sale", "own")
	file := func(n int, end string) iter.Seq2[codefile.Entry, error] {
		var text strings.Builder
		writeCodes(&text, n)
		return codefile.Read(strings.NewReader(text.String()+end), "")
	}
	_, overBudget := own.Import(t.Context(), file(2401, ""), quiet, quiet)
	_, unreadable := own.Import(t.Context(), file(2100, `"open`), quiet, quiet)
	_, generated := own.Generate(t.Context(), 2401, quiet)
	for want, err := range map[string]error{"only 2400 more": overBudget, "quotation mark": unreadable, "No code was added": generated} {
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, client.ErrUnfinished) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if left := exportedRows(t, c); left != 0 {
		t.Fatalf("%d codes were added", left)
	}

	_, err := own.Import(t.Context(), file(2400, ""), quiet, quiet)
	must.Succeed(t, err)
	if _, err := own.Withdraw(t.Context(), file(1100, ""), quiet); err != nil || exportedRows(t, c) != 1300 {
		t.Fatalf("%d codes are left, %v", exportedRows(t, c), err)
	}
	if done, err := own.WithdrawAll(t.Context(), quiet); err != nil || exportedRows(t, c) != 0 || done.Withdrawn != 1300 && !done.Unsure {
		t.Fatalf("%+v, %v", done, err)
	}
}

func exportedRows(t *testing.T, c *client.Client) int {
	rows, err := c.Export(t.Context(), io.Discard, "sale", "codes", "", quiet)
	must.Succeed(t, err)
	return rows
}
