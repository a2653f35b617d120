package stress

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/admin/audit"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
)

// These races need timing that random runs seldom hit, so each is set up by hand.

// hooked is a store that runs a function, once, just before an edit of a campaign is committed.
type hooked struct {
	store.Store
	beforeEdit func()
}

func (h *hooked) Commit(ctx context.Context, writes ...store.Write) error {
	if hook := h.beforeEdit; hook != nil && writes[0].PK == "campaigns" {
		h.beforeEdit = nil
		hook()
	}
	return h.Store.Commit(ctx, writes...)
}

// race is two instances over one store, in virtual time.
type race struct {
	*testing.T
	store        *hooked
	admin, front caller
}

func runRace(t *testing.T, test func(s race)) {
	synctest.Test(t, func(t *testing.T) {
		shared := &hooked{Store: simulated.NewMemory()}
		instance := func() caller {
			a, err := newApp(t, shared, true, time.Now)
			must.Succeed(t, err)
			return caller{transport: inProcess{a}}
		}
		test(race{t, shared, instance(), instance()})
	})
}

func (s race) put(lines ...string) reply {
	return s.admin.call(s.Context(), http.MethodPut, "/admin/campaigns/sale", apitest.Campaign(lines...))
}

// win returns the claim of a game that has just been won.
func (s race) win() (claim func() reply) {
	dealt := mustOK(s, s.front.post(s.Context(), "/campaigns/sale/plays", object{}))
	time.Sleep(5 * time.Second)
	moves := apitest.Game{Board: dealt.Board}.Solve(5 * time.Second)
	finished := mustOK(s, s.front.post(s.Context(), "/results", object{"ticket": dealt.Ticket, "moves": moves}))
	return func() reply { return s.front.post(s.Context(), "/coupons", object{"result": finished.Result}) }
}

func (s race) audit() audit.Report {
	report, err := audit.Run(s.Context(), s.admin, func(int) {})
	must.Succeed(s, err)
	return report
}

func TestImportedCodesAreOnOfferEverywhereOnceAcknowledged(t *testing.T) {
	runRace(t, func(s race) {
		mustOK(s, s.put("reward: {tiers: [{id: best, amount_off: 20, codes: pool}, {id: rest, amount_off: 1}]}"))
		claim := s.win()
		mustOK(s, s.admin.post(s.Context(), "/admin/campaigns/sale/pools/best/codes", object{"codes": []string{"FRESH"}}))
		if won := claim(); won.Code != "FRESH" {
			s.Errorf("the prize was lowered: %v", won)
		}
	})
}

func TestABudgetIsNotLoweredBelowWhatAClaimHasJustTaken(t *testing.T) {
	runRace(t, func(s race) {
		mustOK(s, s.put("budget: 100", "reward: {tiers: [{id: all, amount_off: 10, stock: 10}]}"))
		first, second := s.win(), s.win()
		mustOK(s, first())
		s.store.beforeEdit = func() { mustOK(s, second()) }
		edit := s.put("budget: 10", "reward: {tiers: [{id: all, amount_off: 10, stock: 1}]}")
		if faults := s.audit().Faults; len(faults) > 0 {
			s.Errorf("the edit got %v, and left %+v", edit, faults)
		}
	})
}

func TestTheAuditNotesAClaimThatSlipsPastANewLimit(t *testing.T) {
	runRace(t, func(s race) {
		mustOK(s, s.put("reward: {tiers: [{id: all, amount_off: 10}]}"))
		claim := s.win()
		s.store.beforeEdit = func() { mustOK(s, claim()) }
		mustOK(s, s.put("reward: {tiers: [{id: all, amount_off: 10, stock: 5}]}"))
		if report := s.audit(); len(report.Faults) > 0 || len(report.Notes) != 1 || !strings.Contains(report.Notes[0].Detail, "leaves out 1 ") {
			s.Errorf("%+v", report)
		}
	})
}
