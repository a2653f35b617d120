package api_test

import (
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestCheckoutGoesOnDuringABackupOfOneServer(t *testing.T) {
	s := apitest.New(t)
	s.Put().OK()
	code := s.Coupon()
	s.Admin().Post("/admin/backups", apitest.M{"id": "nightly-1"}).OK("frozen", false, "store_format", 2)
	s.Checkout("redemptions", code, "1", 1000).OK()
	s.Admin().Get("/admin/backups/nightly-1/records").OK()
	s.Admin().Get("/admin/backups/nightly-1/records?cursor=*").Is("invalid_request")
	s.Admin().Post("/admin/backups/nightly-1/move", nil).Is("conflict")
	s.Admin().Do("DELETE", "/api/v1/admin/backups/nightly-1", nil).OK()
	s.Admin().Get("/admin/backups/nightly-1/records").Is("conflict")
}

func TestNothingIsServedDuringARestore(t *testing.T) {
	s := apitest.New(t)
	admin, checksum := s.Admin(), strings.Repeat("ab", 32)
	s.As("a-mistyped-key").Get("/admin/campaigns").Is("unauthorized")
	admin.Post("/admin/restores", apitest.M{"checksum": checksum, "store_format": "1"}).OK()
	s.Get("/campaigns").Is("try_again", "reason", "restoring")
	s.Checkout("validations", "AB12", "", 1000).Is("try_again", "reason", "restoring")
	s.Put().Is("try_again")
	if page := s.Do("GET", "/c/sale", nil); page.Status != 503 {
		t.Errorf("a campaign's page answers %d", page.Status)
	}
	admin.Post("/admin/restores/"+checksum+"/records", `{"records": [{"pk": "meta", "sk": "format", "version": 1}]}`).Is("invalid_request")
	admin.Post("/admin/restores/"+checksum+"/completion", nil).OK()
	s.Put().OK()
}
