package pool

import (
	"context"
	"errors"
	"slices"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/store"
)

// Kept is a code that was not withdrawn, by its index in the call.
type Kept struct {
	Index  int    `json:"index"`
	Reason string `json:"reason" enum:"given,not_in_pool" doc:"given: a shopper has won it. not_in_pool: it was never imported here, or has been withdrawn."`
}

// Withdrawn is what a call did. It is accurate even when it comes with an error.
type Withdrawn struct {
	Withdrawn int    `json:"withdrawn"`
	Skipped   []Kept `json:"skipped" nullable:"false"`
	More      bool   `json:"more" doc:"With all: codes may be left, so repeat the request."`
}

// WithdrawAll takes up to MaxCodes of the codes that nobody has won out of a pool, and frees their budget.
func (p Pool) WithdrawAll(ctx context.Context) (Withdrawn, error) {
	done := Withdrawn{Skipped: []Kept{}}
	if err := p.finishEarlier(ctx); err != nil {
		return done, err
	}
	units, next, err := p.units(ctx, "")
	if err == nil {
		done.More = next != ""
		done.Withdrawn, err = p.withdraw(ctx, units)
	}
	return done, err
}

// Withdraw takes those of the codes that nobody has won out of a pool, and frees their budget. It is safe to repeat.
func (p Pool) Withdraw(ctx context.Context, codes []string) (Withdrawn, error) {
	done := Withdrawn{Skipped: []Kept{}}
	if err := p.finishEarlier(ctx); err != nil {
		return done, err
	}
	before, err := p.inPool(ctx, codes)
	if err != nil {
		return done, err
	}
	waiting := map[string]bool{}
	for _, c := range before {
		if c.Code != "" && c.Claimed.IsZero() {
			waiting[c.Code] = true
		}
	}
	units, err := p.unitsOf(ctx, waiting)
	if err != nil {
		return done, err
	}
	if done.Withdrawn, err = p.withdraw(ctx, units); err != nil {
		return done, err
	}
	after := before
	if done.Withdrawn < len(waiting) { // claims have taken the others
		after, err = p.inPool(ctx, codes)
	}
	for i, c := range before {
		if !after[i].Claimed.IsZero() {
			done.Skipped = append(done.Skipped, Kept{i, Given})
		} else if !waiting[c.Code] {
			done.Skipped = append(done.Skipped, Kept{i, NotInPool})
		}
		delete(waiting, c.Code)
	}
	return done, err
}

// inPool returns the record of each code, which is zero unless the pool has the code or has given it.
func (p Pool) inPool(ctx context.Context, codes []string) ([]coupon.Coupon, error) {
	return store.Gather(len(codes), func(i int) (none coupon.Coupon, _ error) {
		if !Valid(codes[i]) {
			return none, nil
		}
		doc, err := p.lookup(ctx, codes[i])
		if !p.has(doc.Value) {
			return none, err
		}
		return doc.Value, err
	})
}

func (p Pool) units(ctx context.Context, cursor string) (units []store.Record, next string, err error) {
	err = store.Do(ctx, func() (err error) {
		units, next, err = p.stock.UnitRecords(ctx, p.campaign, p.account, cursor, MaxCodes)
		return err
	})
	return units, next, err
}

// unitsOf reads through a pool until it has found the units of the codes, since a unit's key is random.
func (p Pool) unitsOf(ctx context.Context, codes map[string]bool) (found []store.Record, err error) {
	for cursor, more := "", true; more && len(found) < len(codes); more = cursor != "" {
		var page []store.Record
		if page, cursor, err = p.units(ctx, cursor); err != nil {
			return nil, err
		}
		found = append(found, slices.DeleteFunc(page, func(unit store.Record) bool { return !codes[string(unit.Data)] })...)
	}
	return found, nil
}

// withdraw deletes the units that still exist, with their reservations, and counts them.
func (p Pool) withdraw(ctx context.Context, units []store.Record) (withdrawn int, err error) {
	const each = (store.MaxWrites - 1) / 3 // a code has a unit, a reservation and perhaps an alias
	for some := range slices.Chunk(units, each) {
		n, err := p.withdrawBatch(ctx, some)
		if withdrawn += n; err != nil {
			return withdrawn, err
		}
	}
	if withdrawn > 0 {
		_ = p.stock.Recheck(ctx, p.campaign, p.account) // if this fails, the next claim finds out
	}
	return withdrawn, nil
}

func (p Pool) withdrawBatch(ctx context.Context, units []store.Record) (withdrawn int, err error) {
	var failed, unsure bool
	err = store.Do(ctx, func() error {
		if failed {
			left, released, err := p.recount(ctx, units)
			if err != nil {
				return err
			}
			if units = left; unsure {
				withdrawn += released
			}
		}
		if failed = true; len(units) == 0 {
			return nil
		}
		var writes []store.Write
		for _, unit := range units {
			release, err := coupon.Release(ctx, p.store, string(unit.Data))
			if writes = append(writes, release...); err != nil {
				return err
			}
		}
		err := p.stock.WithdrawCodes(ctx, p.campaign, p.account, units, writes...)
		if unsure = unsure || errors.Is(err, store.ErrUncertain); err == nil {
			withdrawn += len(units)
		}
		return err
	})
	return withdrawn, err
}

// recount returns the units that still exist, and how many of the others were withdrawn rather than won.
func (p Pool) recount(ctx context.Context, units []store.Record) (left []store.Record, released int, err error) {
	type state struct{ unit, code bool }
	states, err := store.Gather(len(units), func(i int) (state, error) {
		unit, err := p.store.Get(ctx, units[i].Key)
		if err != nil || unit.Version != 0 {
			return state{unit: true}, err
		}
		code, err := p.store.Get(ctx, coupon.Key(string(units[i].Data)))
		return state{code: code.Version != 0}, err
	})
	for i, exists := range states {
		if exists.unit {
			left = append(left, units[i])
		} else if !exists.code {
			released++
		}
	}
	return left, released, err
}
