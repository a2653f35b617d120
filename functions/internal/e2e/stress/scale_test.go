//go:build bench && unix

package stress

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/event"
	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
	"playoff/functions/internal/store/bolt"
	"playoff/functions/internal/testkit/must"
)

var manyCoupons = flag.Int("coupons", 1_000_000, "how many coupons the large store holds")

// stocked starts a server that holds n coupons, and returns some of their codes. All but the first are copies
// of a real claim's records, written straight to the store.
func stocked(t *testing.T, n, sample int) (*server, []string) {
	const perCommit, writers = store.MaxWrites / 3, 200
	dir := t.TempDir()
	s := launch(t, serveCommand(dir)...)
	s.put("reward: {tiers: [{id: all, amount_off: 10}]}")
	first := mustOK(t, s.claim(s.win().Result)).Code
	s.kill()

	file, err := bolt.Open(filepath.Join(dir, "playoff.db"))
	must.Succeed(t, err)
	book := coupon.Service{Store: file, Events: event.NewOutbox(file, false, time.Now, nil)}
	model, err := book.Find(t.Context(), first)
	must.Succeed(t, err)
	// In key order, each commit rewrites a few pages of the file instead of thousands.
	codes, players := make([]string, n-1), make([]string, n-1)
	for i := range codes {
		codes[i], players[i] = coupon.NewCode(), rand.Text()
	}
	slices.Sort(codes)
	slices.Sort(players)
	together(writers, func(worker int) {
		for from := worker * perCommit; from < len(codes); from += writers * perCommit {
			var writes []store.Write
			for i := from; i < min(from+perCommit, len(codes)); i++ {
				c := model
				c.Code, c.Claimed, c.WonBy.Play, c.WonBy.Player = codes[i], time.Now().UTC(), rand.Text(), players[i]
				record, _ := book.Issue(t.Context(), c, false) // a failure shows as a missing coupon
				wallet, _ := player.LoadWallet(t.Context(), file, c.Campaign, player.Player{ID: c.WonBy.Player})
				win := wallet.Add(player.Win{Play: c.WonBy.Play, Code: c.Code, Game: player.Digest(string(c.WonBy.Game))})
				writes = slices.Concat(writes, record, []store.Write{win})
			}
			if err := file.Commit(t.Context(), writes...); err != nil {
				t.Error(err)
				return
			}
		}
	})
	must.Succeed(t, file.Close())

	s = launch(t, serveCommand(dir)...)
	s.put(fmt.Sprintf("reward: {tiers: [{id: new, amount_off: 10, stock: %d}, {id: all, amount_off: 10}]}", 10*sample))
	var some []string
	for i := range sample {
		some = append(some, codes[i*len(codes)/sample])
	}
	return s, some
}

func TestBenchScale(t *testing.T) {
	const few, sample = 10_000, 300
	type shop struct {
		*server
		codes, results []string
	}
	var shops [2]shop
	for i, n := range []int{few, *manyCoupons} {
		s, codes := stocked(t, n, sample)
		shops[i] = shop{s, codes, s.wins(sample)}
	}
	firstView := []string{"", "/sale", "/sale/stats", "/sale/stock", "/sale/coupons"}
	for _, work := range []struct {
		name string
		do   func(s shop, i int)
	}{
		{"Claim", func(s shop, i int) { mustOK(t, s.claim(s.results[i])) }},
		{"Redeem", func(s shop, i int) {
			mustOK(t, s.post(t.Context(), "/checkout/redemptions", order(s.codes[i], "1", 10_000)))
		}},
		{"The console's first view", func(s shop, _ int) {
			for _, path := range firstView {
				mustOK(t, s.call(t.Context(), http.MethodGet, "/admin/campaigns"+path, ""))
			}
		}},
	} {
		var times [2][]time.Duration
		for i := range sample {
			for _, size := range []int{i % 2, 1 - i%2} { // whichever goes second waits for the other's disk
				times[size] = append(times[size], timed(func() { work.do(shops[size], i) }))
			}
		}
		small, large := percentile(times[0], 50), percentile(times[1], 50)
		fmt.Printf("%s, median: %v with %d coupons; %v with %d; ratio %.2f (target: at most 1.5)\n",
			work.name, large.Round(time.Microsecond), *manyCoupons, small.Round(time.Microsecond), few, float64(large)/float64(small))
	}
	fmt.Printf("playoff audit: %v with %d coupons; %v with %d\n", timed(func() { shops[1].balance(*manyCoupons + sample) }).Round(time.Millisecond),
		*manyCoupons, timed(func() { shops[0].balance(few + sample) }).Round(time.Millisecond), few)
}
