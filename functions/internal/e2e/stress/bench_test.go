//go:build bench && unix

package stress

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"testing"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/testkit/must"
	"playoff/shared/engine"
)

// rounds is how often a figure and its baseline are taken in turn. The median of each is printed.
const rounds = 3

func TestBenchSIGKILL(t *testing.T) {
	fmt.Printf("SIGKILL under load, 100 times: %d coupons and their redemptions, none lost; the audit balances\n", killUnderLoad(t, 100))
}

func compare(name, baseline, target string, figure, base func(round int) float64) {
	var figures, bases []float64
	for round := range rounds {
		figures, bases = append(figures, figure(round)), append(bases, base(round))
	}
	a, b := percentile(figures, 50), percentile(bases, 50)
	fmt.Printf("%s: %.0f a second; %s: %.0f; ratio %.2f (target: %s)\n", name, a, baseline, b, a/b, target)
}

func TestBenchResults(t *testing.T) {
	const requests = 10_000
	s, echo := launch(t, serveCommand(t.TempDir())...), launch(t, build("echo", "./testdata/echo"))
	s.put("reward: {tiers: [{id: all, amount_off: 10, stock: 1000}]}")
	// Each log is sent once. A repeat would only read its first arrival, and not store it.
	logs := make([][]byte, rounds*requests)
	together(connections, func(worker int) {
		for i := worker; i < len(logs); i += connections {
			dealt := s.post(t.Context(), "/campaigns/sale/plays", object{})
			logs[i] = prepare("/results", object{"ticket": dealt.Ticket, "moves": engine.Autoplay(dealt.Board, 50, 1)})
		}
	})
	rate := func(to *server) func(round int) float64 {
		return func(round int) float64 {
			return to.rate(requests, func(i int) []byte { return logs[round*requests+i] })
		}
	}
	compare("POST /results, 64 connections", "bare JSON echo", "at least 0.6", rate(s), rate(echo))
}

func TestBenchClaims(t *testing.T) {
	const claims = 3000
	s := launch(t, serveCommand(t.TempDir())...)
	s.put("reward: {tiers: [{id: all, amount_off: 10, stock: 20000}]}")
	s.awaitStock()
	var requests [][]byte
	for _, result := range s.wins(rounds * claims) {
		requests = append(requests, prepare("/coupons", object{"result": result}))
	}
	db, err := bbolt.Open(filepath.Join(t.TempDir(), "baseline.db"), 0o600, nil)
	must.Succeed(t, err)
	defer db.Close()

	compare("Durable claims over HTTP, 64 connections", "one synced bbolt commit a claim, without HTTP", "none",
		func(round int) float64 { return s.rate(claims, func(i int) []byte { return requests[round*claims+i] }) },
		func(int) float64 {
			return claims / timed(func() {
				for range claims {
					must.Succeed(t, db.Update(putClaim))
				}
			}).Seconds()
		})
	s.balance(rounds * claims)
}

// putClaim writes records the size of a coupon, its list entry and its wallet slot.
func putClaim(tx *bbolt.Tx) error {
	bucket, err := tx.CreateBucketIfNotExists([]byte("records"))
	for kind, size := range map[string]int{"coupon#": 550, "coupons#": 130, "wallet#": 130} {
		if err == nil {
			err = bucket.Put([]byte(kind+rand.Text()), make([]byte, size))
		}
	}
	return err
}
