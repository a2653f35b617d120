package pool_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"playoff/functions/internal/admin/audit"
	"playoff/functions/internal/app"
	"playoff/functions/internal/http/client"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

type M = apitest.M

const own = "/admin/campaigns/sale/pools/own/"

// hooked is a store whose commits a test can come between, or fail.
type hooked struct {
	store.Store
	mu     sync.Mutex
	around func(writes []store.Write, commit func() error) error
}

func (h *hooked) set(around func(writes []store.Write, commit func() error) error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.around = around
}

func (h *hooked) Commit(ctx context.Context, writes ...store.Write) error {
	h.mu.Lock()
	around := h.around
	h.mu.Unlock()
	commit := func() error { return h.Store.Commit(ctx, writes...) }
	if around == nil {
		return commit()
	}
	return around(writes, commit)
}

func touchesUnits(writes []store.Write) bool {
	return slices.ContainsFunc(writes, func(w store.Write) bool { return strings.HasPrefix(w.PK, "units#") })
}

type shop struct {
	*apitest.Shop
	store *hooked
}

// open starts a shop with the pools own and spare, whose budget pays for the given number of codes.
func open(t *testing.T, room int) shop {
	hooks := &hooked{Store: storetest.Open(t)}
	s := shop{apitest.On(t, app.Config{Store: hooks}, nil), hooks}
	s.put(room, "own").OK()
	return s
}

func (s shop) put(room int, tier string) apitest.Reply {
	return s.Put(fmt.Sprint("budget: ", room), "reward: {tiers: [{id: spare, within: 1s, amount_off: 1, codes: pool}, {id: "+tier+", amount_off: 1, codes: pool}]}")
}

func codes(prefix string, n int) M {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprint(prefix, i)
	}
	return M{"codes": list}
}

func (s shop) send(path string, body any) apitest.Reply {
	return s.Admin().Do("PUT", "/api/v1"+path, body)
}

// expect checks the second tier's total and units left, and that the audit is clean.
func (s shop) expect(stock, left int) {
	s.T.Helper()
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.1.stock", stock, "items.1.ready", true)
	c, err := client.New(s.URL, apitest.AdminKey)
	must.Succeed(s.T, err)
	report, err := audit.Run(s.T.Context(), c, func(int) {})
	must.Succeed(s.T, err)
	if tier := report.Tiers[0]; len(report.Faults)+len(report.Notes) > 0 || tier.Left != int64(left) || tier.Ledger != int64(stock) {
		s.T.Errorf("want %d of %d left, got %+v", left, stock, report)
	}
}

// expectTrail checks what the audit trail says of codes, in any order.
func (s shop) expectTrail(want ...string) {
	s.T.Helper()
	var trail struct {
		Items []struct {
			Action  string
			Details []struct{ Field, To string }
		}
	}
	s.Admin().Get("/admin/changes").OK().Decode(&trail)
	var got []string
	for _, change := range trail.Items {
		if change.Action != "put-campaign" {
			got = append(got, fmt.Sprint(change.Action, change.Details))
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		s.T.Errorf("the trail has %q, want %q", got, want)
	}
}

func TestARequestOverTheBudgetAddsNothing(t *testing.T) {
	s := open(t, 60)
	s.Admin().Post(own+"codes", codes("A", 61)).Is("limit_reached", "reason", "budget", "room", 60)
	s.Admin().Post(own+"generations", M{"count": 61}).Is("limit_reached", "reason", "budget")
	s.expect(0, 0)
	s.expectTrail()

	s.Admin().Post(own+"codes", codes("A", 55)).OK("added", 55)
	s.Admin().Post(own+"codes", codes("A", 60)).OK("added", 5, "skipped.#", 55)
	s.Admin().Post(own+"codes", codes("A", 60)).OK("added", 0, "skipped.59.reason", "in_pool")
	s.expect(60, 60)
	s.expectTrail("import-codes[{added 55}]", "import-codes[{added 5}]")
}

func TestAnImportInPartsIsAcceptedWholeAndOnce(t *testing.T) {
	s := open(t, 100)
	const first, second = own + "imports/first-file", own + "imports/second-file"
	for range 2 {
		s.send(first+"/parts/0", codes("A", 60)).OK("skipped.#", 0)
		s.send(first+"/parts/1", M{"codes": []string{"B1", "b-1", "", "a0"}}).OK("skipped.0.reason", "duplicate", "skipped.1.reason", "invalid")
	}
	s.send(first+"/parts/1", codes("C", 2)).Is("conflict")
	s.send(first+"/parts/3", codes("C", 2)).Is("conflict")
	s.send(first+"/parts/2", codes("C", 39)).Is("limit_reached", "room", 100)
	s.send(first, M{"parts": 3}).Is("conflict")
	s.send(first, M{}).Is("invalid_request")
	s.send(second, M{"parts": 1}).Is("not_found")
	s.send(second+"/parts/0", codes("D", 40)).OK()
	s.expect(0, 0)

	for range 2 {
		s.send(first, M{"parts": 2}).OK("added", 61, "pending", 0, "in_pool", 1)
	}
	s.send(first+"/parts/2", codes("C", 1)).Is("conflict")
	s.send(second, M{"parts": 1}).Is("limit_reached", "room", 39)
	for range 2 {
		s.send(own+"imports/generated", M{"generate": 39}).OK("added", 39)
	}
	s.expect(100, 100)
	s.expectTrail("finish-import[{added 61}]", "finish-import[{added 39}]")
}

func TestOfTwoImportsAtOnceThatTheBudgetCannotBothPayForOneIsWhole(t *testing.T) {
	s := open(t, 100)
	outcomes, err := store.Gather(2, func(i int) (string, error) {
		return s.Admin().Post(own+"codes", codes(fmt.Sprint("A", i, "X"), 70)).Outcome(), nil
	})
	if slices.Sort(outcomes); err != nil || !slices.Equal(outcomes, []string{"limit_reached", "ok"}) {
		t.Errorf("got %q", outcomes)
	}
	s.expect(70, 70)
}

func TestCodesTakenDuringAnImportAreNamedAndFreeTheirBudget(t *testing.T) {
	s := open(t, 61)
	s.between(func() {
		s.Admin().Post("/admin/campaigns/sale/pools/spare/codes", M{"codes": []string{"a-52"}}).OK("added", 1)
	})
	s.Admin().Post(own+"codes", codes("A", 60)).OK("added", 59, "skipped.#", 1, "skipped.0.index", 52, "skipped.0.reason", "in_use")
	s.Admin().Post(own+"generations", M{"count": 1}).OK()
	s.expect(60, 60)
}

func TestAnAcceptedImportOutlastsAFailureAndAnEdit(t *testing.T) {
	for name, finish := range map[string]func(shop){
		"in the background": func(s shop) { must.Succeed(s.T, s.App.Pools.Tick(s.T.Context())) },
		"by a repeat":       func(s shop) { s.Admin().Post(own+"codes", codes("A", 60)).OK("added", 0, "skipped.#", 60) },
	} {
		t.Run(name, func(t *testing.T) {
			s, batches := open(t, 60), 0
			s.store.set(func(writes []store.Write, commit func() error) error {
				if touchesUnits(writes) {
					if batches++; batches > 1 {
						return errors.New("the disk is full")
					}
				}
				return commit()
			})
			s.Admin().Post(own+"codes", codes("A", 60)).Is("internal")
			s.store.set(nil)
			s.expectTrail("import-codes[{added 60}]")
			s.Admin().Get("/admin/campaigns/sale/stock").OK("items.1.stock", 60, "items.1.ready", false)
			s.put(59, "own").Is("invalid_request")
			s.put(60, "renamed").OK()
			finish(s)
			s.expect(60, 60)
			s.expectTrail("import-codes[{added 60}]")
			s.Admin().Post("/admin/campaigns/sale/pools/renamed/withdrawals", M{"codes": []string{s.Coupon()}}).OK("skipped.0.reason", "given")
			s.Admin().Get("/admin/campaigns/sale/exports/codes?tier=renamed&format=cells").OK("rows", 59, "cells.0.1", "renamed")
		})
	}
}

func TestCommitsOfUnknownOutcomeAreCountedOnce(t *testing.T) {
	s, commits := open(t, 70), 0
	s.store.set(func(_ []store.Write, commit func() error) error {
		if commits++; commits%3 == 0 {
			return store.ErrUncertain
		}
		return errors.Join(commit(), store.ErrUncertain)
	})
	s.Admin().Post(own+"codes", codes("A", 60)).OK("added", 60, "skipped.#", 0)
	s.Admin().Post(own+"generations", M{"count": 10}).OK("added", 10)
	s.Admin().Post(own+"withdrawals", codes("A", 40)).OK("withdrawn", 40, "skipped.#", 0)
	s.store.set(nil)
	s.expect(30, 30)
	s.expectTrail("import-codes[{added 60}]", "generate-codes[{added 10}]", "withdraw-codes[{withdrawn 40}]")
}

func TestWithdrawingFreesTheBudgetAndTheCodes(t *testing.T) {
	s := open(t, 41)
	s.Admin().Post(own+"codes", M{"codes": []string{"WON1"}}).OK()
	won := s.Coupon()
	s.Admin().Post(own+"codes", codes("A", 39)).OK()
	s.Admin().Post("/admin/campaigns/sale/pools/spare/codes", codes("S", 1)).OK()

	named := M{"codes": []string{"a 1", won, "S0", "NEVER", "A1", "A2"}}
	s.Admin().Post(own+"withdrawals", named).OK("withdrawn", 2, "skipped.#", 4, "skipped.0.index", 1, "skipped.0.reason", "given",
		"skipped.1.reason", "not_in_pool", "skipped.2.reason", "not_in_pool", "skipped.3.index", 4)
	s.Admin().Post(own+"withdrawals", named).OK("withdrawn", 0)
	s.expect(38, 37)
	s.Admin().Post(own+"withdrawals", M{}).Is("invalid_request")
	s.Admin().Post("/admin/campaigns/sale/pools/none/withdrawals", M{"all": true}).Is("not_found")
	s.Admin().Post(own+"withdrawals", M{"all": true}).OK("withdrawn", 37, "more", false)
	s.expect(1, 0)
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.1.sold_out", true)
	s.Checkout("redemptions", won, "1", 1000).OK()
	s.expectTrail("import-codes[{added 1}]", "import-codes[{added 39}]", "import-codes[{added 1}]", "withdraw-codes[{withdrawn 2}]", "withdraw-codes[{withdrawn 37}]")

	s.Admin().Post("/admin/campaigns/sale/pools/spare/codes", codes("A", 39)).OK("added", 39)
	s.Put("budget: 41", "reward: {tiers: [{id: own, amount_off: 1, codes: pool}]}").OK()
	s.Admin().Post(own+"generations", M{"count": 40}).Is("limit_reached")
	s.Admin().Post("/admin/campaigns/sale/pools/spare/withdrawals", M{"all": true}).OK("withdrawn", 40)
	s.Admin().Post(own+"generations", M{"count": 40}).OK()
}

// between runs an action once, just before the next commit that adds or takes a unit.
func (s shop) between(action func()) {
	s.store.set(func(writes []store.Write, commit func() error) error {
		if touchesUnits(writes) {
			s.store.set(nil)
			action()
		}
		return commit()
	})
}

func TestACodeIsEitherWonOrWithdrawn(t *testing.T) {
	s := open(t, 10)
	s.Admin().Post(own+"codes", codes("A", 3)).OK()
	var won string
	s.between(func() { won = s.Coupon() })
	reply := s.Admin().Post(own+"withdrawals", codes("A", 3)).OK("withdrawn", 2, "skipped.#", 1, "skipped.0.reason", "given")
	if "A"+reply.Text("skipped.0.index") != won {
		t.Errorf("%s was won, and the reply is %s", won, reply.Body)
	}
	s.Checkout("redemptions", won, "1", 1000).OK()
	s.expect(1, 0)

	s.Admin().Post(own+"codes", codes("B", 1)).OK()
	result := s.Win(nil)
	s.between(func() { s.Admin().Post(own+"withdrawals", M{"all": true}).OK("withdrawn", 1) })
	s.Post("/coupons", M{"result": result}).Is("sold_out")
	s.expect(1, 0)
}
