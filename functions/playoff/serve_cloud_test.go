//go:build cloud

package main

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/moto"
)

func TestTwoServersShareATable(t *testing.T) {
	env, table := append(moto.Env(t), "PLAYOFF_ADMIN_KEY="+apitest.AdminKey), moto.Table(t)
	one, two := startServer(t, env, "--table", table), startServer(t, env, "--table", table, "--endpoint", moto.Endpoint(t))
	one.Put(noPace, "reward: {tiers: [{id: a, percent_off: 10, stock: 1}]}").OK()
	code := two.Claim(one.Finish(two.Start(nil), 100*time.Millisecond).OK().Text("result")).OK().Text("code")
	one.Checkout("redemptions", code, "1", 1000).OK()
	two.Checkout("redemptions", code, "2", 1000).Is("already_redeemed")
}
