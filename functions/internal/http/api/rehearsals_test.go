package api_test

import (
	"encoding/json"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestRehearsingADraft(t *testing.T) {
	admin := apitest.New(t).Admin()
	file := admin.Post("/admin/checks", apitest.Campaign("reward: {tiers: [{id: all, amount_off: 5.10, stock: 100}]}")).OK()
	var checked struct{ Campaign json.RawMessage }
	file.Decode(&checked)
	admin.Post("/admin/rehearsals", apitest.M{"campaign": checked.Campaign, "players_per_day": 1000, "days": 2}).
		OK("days", 2, "tiers.0.claims", 100, "worst_case_minor", 51000)
	admin.Post("/admin/rehearsals", apitest.M{"campaign": checked.Campaign, "players_per_day": 0}).Is("invalid_request")
	admin.Post("/admin/rehearsals", apitest.M{"campaign": apitest.M{"colour": 1}, "players_per_day": 1}).
		Is("invalid_request", "errors.0.code", "unknown_field")
}
