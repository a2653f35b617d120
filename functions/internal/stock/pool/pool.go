// Package pool fills a tier with the shop's own codes, each of which is given once, and withdraws those not yet given.
//
// An import adds all of its codes or none, though a commit holds only 49. Its codes are first staged, which changes
// no pool. One commit then accepts them all against the budget. From then on nothing can refuse them: they are added
// in batches by the request, by a repeat of it, or by Tick.
package pool

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"unicode"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/stock"
	"playoff/functions/internal/store"
)

// MaxCodes is the most codes in one call.
const MaxCodes = 1000

// The reasons for which a code is passed over.
const (
	Invalid   = "invalid"
	Duplicate = "duplicate"
	InPool    = "in_pool"
	InUse     = "in_use"
	Given     = "given"
	NotInPool = "not_in_pool"
)

// Skipped is a code that was not added, by its index in the call.
type Skipped struct {
	Index  int    `json:"index"`
	Reason string `json:"reason" enum:"invalid,duplicate,in_pool,in_use" doc:"duplicate: earlier in this call. in_pool: imported before. in_use: by another tier or campaign."`
}

// Imported is what a call did.
type Imported struct {
	Added   int       `json:"added"`
	Skipped []Skipped `json:"skipped"`
}

// Service keeps the pools.
type Service struct {
	Store store.Store
	Stock *stock.Service
}

// Pool is the pool of one tier.
type Pool struct {
	store    store.Store
	stock    *stock.Service
	campaign string
	// account is the tier's first id, under which its codes are kept whatever it is renamed to.
	account  string
	accounts stock.Accounts
}

// Open returns the pool of a tier, or refuses a tier that has none.
func (s *Service) Open(ctx context.Context, campaign, tier string) (Pool, error) {
	accounts, err := store.Retry(ctx, func() (stock.Accounts, error) { return s.Stock.PoolAccounts(ctx, campaign, tier) })
	return Pool{s.Store, s.Stock, campaign, accounts.Of(tier), accounts}, err
}

func (p Pool) has(c coupon.Coupon) bool {
	return c.Campaign == p.campaign && p.accounts.Of(c.Tier) == p.account
}

// Valid reports whether text can be a code.
func Valid(code string) bool {
	normal := coupon.Normalize(code)
	return normal != "" && max(len(code), len(normal)) <= coupon.MaxCodeBytes && !strings.ContainsFunc(code, unicode.IsControl)
}

// Import adds all the codes that are new, or none. It is safe to interrupt and repeat.
func (p Pool) Import(ctx context.Context, codes []string) (Imported, error) {
	id := rand.Text()
	skipped, err := p.Stage(ctx, id, 0, codes)
	if err != nil {
		return Imported{}, err
	}
	done, err := p.finish(ctx, id, Source{Parts: 1})
	skipped = append(skipped, done.Taken...)
	slices.SortFunc(skipped, func(a, b Skipped) int { return a.Index - b.Index })
	return Imported{Added: done.Added, Skipped: skipped}, err
}

// Generate adds count new codes or none, for the shop to export and load into its own checkout.
func (p Pool) Generate(ctx context.Context, count int) (added int, err error) {
	done, err := p.finish(ctx, rand.Text(), Source{Generate: count})
	return done.Added, err
}

// whyTaken returns for each code InPool or InUse, or "" if it is free or is itself "".
func (p Pool) whyTaken(ctx context.Context, codes []string) ([]string, error) {
	return store.Gather(len(codes), func(i int) (string, error) {
		if codes[i] == "" {
			return "", nil
		}
		switch doc, err := p.lookup(ctx, codes[i]); {
		case !doc.Exists():
			return "", err
		case p.has(doc.Value):
			return InPool, err
		default:
			return InUse, err
		}
	})
}

func (p Pool) lookup(ctx context.Context, code string) (store.Doc[coupon.Coupon], error) {
	return store.Retry(ctx, func() (store.Doc[coupon.Coupon], error) { return coupon.Lookup(ctx, p.store, code) })
}
