package coupon

import (
	"slices"
	"strings"
	"time"

	"playoff/functions/internal/prize"
	"playoff/functions/internal/problem"
)

const (
	// keptHolds is how many holds and releases a history keeps. Redemptions and rollbacks are all kept.
	keptHolds = 20
	// maxHistory keeps a record well inside the store's size limit.
	maxHistory = 400
)

// Cart is an order that wants to use a coupon.
type Cart struct {
	Order
	AmountMinor int64
	Currency    string
	// Customer, if the shop gives it, must be the customer who won the coupon.
	Customer string
	KeyID    string
	// RequestID, if given, is recorded with the redemption.
	RequestID string
}

// find returns the latest event of one of the types for an order.
func (c Coupon) find(order Order, types ...EventType) (Event, bool) {
	for _, event := range slices.Backward(c.History) {
		if event.Order == order && slices.Contains(types, event.Type) {
			return event, true
		}
	}
	return Event{}, false
}

// price returns what the coupon takes off a cart, or why it cannot be used for it.
func (c Coupon) price(cart Cart, now time.Time) (int64, error) {
	if _, undone := c.find(cart.Order, RolledBack); undone {
		return 0, problem.New(problem.RolledBack, "This order's redemption was rolled back, which is final for the order.")
	}
	switch status, last := c.Status(now), c.last(); {
	case status == StatusHeld && last.Order != cart.Order:
		return 0, problem.New(problem.CouponHeld, "The coupon is held for another order.").With("held_until", last.HeldUntil)
	case status == StatusExpired:
		return 0, problem.New(problem.CouponExpired, "The coupon expired at %s.", c.Expires().Format(time.RFC3339)).With("expires_at", c.Expires())
	case status == StatusVoid || status == StatusRedeemed:
		return 0, c.usedRefusal()
	case !strings.EqualFold(cart.Currency, c.Currency):
		return 0, problem.New(problem.CurrencyMismatch, "The coupon is for orders in %s.", c.Currency).With("currency", c.Currency)
	case cart.Customer != "" && c.Customer != "" && cart.Customer != c.Customer:
		return 0, problem.New(problem.WrongCustomer, "The coupon belongs to another customer.")
	case cart.AmountMinor < c.Terms.MinOrderMinor:
		return 0, problem.New(problem.BelowMinimum, "The coupon needs an order of at least %s %s.",
			prize.Format(c.Terms.MinOrderMinor, c.Exponent), c.Currency).With("min_order_minor", c.Terms.MinOrderMinor)
	}
	return c.On(cart.AmountMinor, c.Terms.MaxDiscountMinor), nil
}

func (c Coupon) usedRefusal() error {
	used := c.last()
	if used.Type == Voided {
		return problem.New(problem.CouponVoid, "The shop has cancelled this coupon.")
	}
	if redemption, ok := c.find(used.Order, Redeemed); ok {
		used = redemption
	}
	return problem.New(problem.AlreadyRedeemed, "The coupon was used at %s.", used.At.Format(time.RFC3339)).
		With("redeemed_at", used.At).With("location", used.Location)
}

func (cart Cart) event(kind EventType, off int64, now time.Time) Event {
	return Event{
		Type: kind, At: now, Order: cart.Order, AmountMinor: cart.AmountMinor, DiscountMinor: off,
		KeyID: cart.KeyID, RequestID: cart.RequestID,
	}
}

// Each rule below returns the event that answers a request, and whether that event is new. For example, redeeming twice
// for the same order returns the first redemption again, which is not new.

func (c Coupon) hold(cart Cart, now time.Time) (Event, bool, error) {
	off, err := c.price(cart, now)
	event := cart.event(Held, off, now)
	event.HeldUntil = now.Add(time.Duration(c.Terms.HoldForMS) * time.Millisecond)
	if c.expired(now) {
		event.HeldUntil = c.last().HeldUntil // holding again must not keep an expired coupon alive
	}
	return event, true, err
}

func (c Coupon) redeem(cart Cart, now time.Time) (Event, bool, error) {
	if last := c.last(); last.Type == Redeemed && last.Order == cart.Order {
		if last.AmountMinor != cart.AmountMinor || !strings.EqualFold(cart.Currency, c.Currency) {
			return Event{}, false, problem.New(problem.Conflict, "This order has already redeemed the coupon, for %s %s.",
				prize.Format(last.AmountMinor, c.Exponent), c.Currency).Because("other_amount")
		}
		return last, false, nil
	}
	off, err := c.price(cart, now)
	if err == nil && len(c.History) >= maxHistory {
		err = problem.New(problem.Conflict, "The coupon has been redeemed and rolled back too many times.").Because("too_many_rollbacks")
	}
	return cart.event(Redeemed, off, now), true, err
}

// Undo asks to release an order's hold or roll back its redemption.
type Undo struct {
	Order
	// AnyLocation also finds the order among the redemptions of other locations, if its own location does not have it.
	AnyLocation bool
	Restore     bool
	KeyID       string
	// OnlyKeys, unless it is nil, limits the undo to what one of these keys did.
	OnlyKeys []string
}

// locate returns the order that an undo means.
func (c Coupon) locate(undo Undo) (Order, error) {
	if _, known := c.find(undo.Order, Held, Released, Redeemed); known {
		return undo.Order, nil
	}
	var locations []string
	for _, event := range c.History {
		if undo.AnyLocation && event.Type == Redeemed && event.ID == undo.ID {
			locations = append(locations, event.Location)
		}
	}
	switch len(locations) {
	case 0:
		return Order{}, problem.New(problem.Conflict, "This order has not held or redeemed the coupon.").Because("not_this_order")
	case 1:
		return Order{ID: undo.ID, Location: locations[0]}, nil
	}
	return Order{}, problem.New(problem.Conflict, "Orders with this id have redeemed the coupon at %s. Say which location is meant.",
		strings.Join(locations, " and ")).Because("which_location")
}

func (c Coupon) rollBack(undo Undo, now time.Time) (Event, bool, error) {
	order, err := c.locate(undo)
	event, _ := c.find(order, Held, Released, Redeemed, RolledBack)
	switch {
	case err != nil:
		return Event{}, false, err
	case event.Type == Released || event.Type == RolledBack || event != c.last():
		return event, false, nil // it is already undone, or its hold lapsed and another order came after it
	case undo.OnlyKeys != nil && !slices.Contains(undo.OnlyKeys, event.KeyID):
		return Event{}, false, problem.New(problem.Forbidden, "A cashier key can undo only its own redemptions, and those of a revoked key that it replaces.").Because("not_own_redemption")
	}
	event.Type = map[EventType]EventType{Held: Released, Redeemed: RolledBack}[event.Type]
	event.At, event.HeldUntil, event.Final, event.KeyID, event.RequestID = now, time.Time{}, !undo.Restore, undo.KeyID, ""
	return event, true, nil
}

func (c Coupon) void(reason, keyID string, now time.Time) (Event, bool, error) {
	switch c.Status(now) {
	case StatusVoid:
		return c.last(), false, nil
	case StatusRedeemed:
		return Event{}, false, c.usedRefusal()
	}
	return Event{Type: Voided, At: now, Reason: reason, KeyID: keyID}, true, nil
}

// record adds an event to the history.
func (c *Coupon) record(event Event) {
	c.History = append(c.History, event)
	var holds []int
	for i, event := range c.History {
		if event.Type == Held || event.Type == Released {
			holds = append(holds, i)
		}
	}
	if len(holds) > keptHolds {
		c.History = slices.Delete(c.History, holds[0], holds[0]+1)
	}
}
