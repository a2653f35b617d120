package player

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/store"
)

// Network returns what counts as one address: an IPv4 address, or the IPv6 /64 that one subscriber is given.
func Network(address netip.Addr) string {
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// AddressLimit applies an IP address's rate limit to one request. The request is counted before its commit, and the
// count is refunded if that commit certainly failed. So the limit is never passed, though a crash can use up one count.
type AddressLimit struct {
	store   store.Store
	key     store.Key
	limit   int64
	resets  time.Time
	detail  string
	exempt  bool
	counted bool
	used    bool
}

// PlaysPerAddress is the hourly limit on starts from one address. Signed-in customers are exempt.
func PlaysPerAddress(s store.Store, c *campaign.Campaign, p Player, address netip.Addr, now time.Time) *AddressLimit {
	hour := now.UTC().Truncate(time.Hour)
	return &AddressLimit{
		store: s, key: counterKey(c, address, "plays#"+hour.Format(time.RFC3339)), limit: c.Limits.PlaysPerIPPerHour,
		resets: hour.Add(time.Hour), exempt: p.Customer != "", detail: "Too many games have been started from this network this hour.",
	}
}

// CouponsPerAddress is the daily limit on claims from one address. Signed-in customers are exempt.
func CouponsPerAddress(s store.Store, c *campaign.Campaign, p Player, address netip.Addr, now time.Time) *AddressLimit {
	date, tomorrow := c.Day(now)
	return &AddressLimit{
		store: s, key: counterKey(c, address, "coupons#"+date), limit: c.Limits.CouponsPerIPPerDay,
		resets: tomorrow, exempt: p.Customer != "", detail: "Too many coupons have been claimed from this network today.",
	}
}

// NoAddressLimit is for a request that does not count, such as the next level of a ladder.
func NoAddressLimit(s store.Store) *AddressLimit { return &AddressLimit{store: s, exempt: true} }

func counterKey(c *campaign.Campaign, address netip.Addr, window string) store.Key {
	return store.Key{PK: "address#" + c.File.ID + "#" + Digest(Network(address)), SK: window}
}

// Commit counts the request, once however often it is retried, and then commits the writes.
func (l *AddressLimit) Commit(ctx context.Context, writes ...store.Write) error {
	if !l.exempt && !l.counted {
		if err := l.add(ctx, 1, l.limit); errors.Is(err, store.ErrLimit) {
			return LimitReached("address", l.resets, l.detail)
		} else if err != nil {
			return err
		}
		l.counted = true
	}
	err := l.store.Commit(ctx, writes...)
	l.used = l.used || err == nil || errors.Is(err, store.ErrUncertain)
	return err
}

// RefundIfUnused gives the count back if no commit can have succeeded. Call it when the request is over.
func (l *AddressLimit) RefundIfUnused(ctx context.Context) {
	if l.counted && !l.used {
		// The request may be over because its time ran out.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = l.add(ctx, -1, 0) // if this fails, the address has one count less until the limit resets
	}
}

func (l *AddressLimit) add(ctx context.Context, n, limit int64) error {
	_, err := l.store.Add(ctx, l.key, n, limit, l.resets.Add(time.Hour))
	return err
}
