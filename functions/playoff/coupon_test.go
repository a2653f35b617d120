package main

import (
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestUndoingATillsSale(t *testing.T) {
	s := apitest.New(t)
	o := operate(t, s)
	s.Put().OK()
	code := s.Coupon()
	o.fails("coupon undo "+code, "no redemption to undo")
	s.As(s.Key("cashier", "North")).Checkout("redemptions", code, "0042", 10000).OK()
	o.fails("coupon undo "+code+" --order 0041", "has not held or redeemed")
	o.ok("coupon undo "+code, "Order 0042 is undone", "is now active")
	o.fails("coupon undo "+code, "no redemption to undo")

	s.As(s.Key("cashier", "South")).Checkout("redemptions", code, "0042", 10000).OK()
	o.fails("coupon undo "+code+" --order 0042", "North and South")
	o.ok("coupon undo "+code+" --order 0042 --location North", "is now redeemed")
	o.ok("coupon undo "+code+" --order 0042 --location South", "is now active")
}
