package main

import (
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

func TestErasingANumberAndMigratingContacts(t *testing.T) {
	s := apitest.New(t)
	s.Put("lead: {field: phone}").OK()
	s.Post("/coupons", apitest.M{"result": s.Win(nil), "lead": apitest.M{"phone": "+44 7400 123456", "consent": true}}).OK()
	o := operate(t, s)
	o.fails("leads erase --phone 0161-496-0123", "country code")
	o.fails("leads erase --phone 07400123456 --country England", "two-letter code")
	o.ok("leads erase --phone 07400123456 --country gb", "Leads erased: 1.", "read as +447400123456")

	start, err := store.StartMigration(t.Context(), s.Store)
	must.Succeed(t, err)
	must.Succeed(t, s.Store.Commit(t.Context(), start))
	s.Admin().Get("/admin/leads/migration").OK("done", false)
	o.ok("leads migrate", "up to date")
	s.Admin().Get("/admin/leads/migration").OK("done", true)
}
