//go:build cloud

package worker_test

import (
	"net/http"
	"testing"

	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/workerstest"
)

func TestAWorkerMigratesContactsAndReadsPhoneNumbers(t *testing.T) {
	workerstest.Build(t, workerDir)
	table := moto.Table(t)
	old := store.Create(store.Key{PK: "lead#" + player.Digest("j.smith@gmail.com"), SK: "sale"}, object{"email": "j.smith@gmail.com", "code": "OLD"})
	must.Succeed(t, moto.Store(t, table).Commit(t.Context(), store.Create(store.FormatKey, 1), old))
	worker, c := startWorker(t, bindings(t, table, "the-admin-key-of-this-test"))
	client{url: worker.CronURL()}.once(http.MethodGet, "", nil).ok(t)
	c.get("/admin/leads/migration").ok(t, "done", true)
	c.post("/admin/leads/erasures", object{"email": "jsmith@gmail.com"}).ok(t, "erased", 1)

	file := campaign("sale", 1, nil)
	file["lead"] = object{"field": "phone"}
	c.publish(t, file)
	claim := c.win(t, "sale")
	claim["lead"] = object{"phone": "138 0013 8000", "consent": true}
	c.post("/coupons", claim).ok(t)
	c.post("/admin/leads/erasures", object{"phone": "+8613800138000"}).ok(t, "erased", 1)
}
