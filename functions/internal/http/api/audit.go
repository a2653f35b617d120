package api

import (
	"context"

	"playoff/functions/internal/admin/audit"
)

type auditQuery struct {
	// Cursor is a key of the whole store, which can be longer than a list's cursor.
	Cursor string `query:"cursor" maxLength:"8000"`
}

type auditEntriesQuery struct {
	ID     string `path:"id"`
	Cursor string `query:"cursor" maxLength:"1000"`
}

type auditUnitsQuery struct {
	ID     string `path:"id"`
	Tier   string `path:"tier" maxLength:"64"`
	Cursor string `query:"cursor" maxLength:"1000"`
}

// AuditRoutes check the stored records against each other, and discard damaged ones.
type AuditRoutes struct {
	Audit *audit.Service
}

func (g AuditRoutes) addTo(s *Server) {
	handle(s, route{ID: "audit-coupons", At: "GET /admin/audit/coupons", Summary: "Verify the coupons in a page of the store"},
		func(ctx context.Context, in *auditQuery) (audit.Page, error) { return g.Audit.Coupons(ctx, in.Cursor) })

	handle(s, route{ID: "audit-entries", At: "GET /admin/audit/campaigns/{id}/entries", Summary: "Verify a page of a campaign's list of coupons"},
		func(ctx context.Context, in *auditEntriesQuery) (audit.Page, error) {
			return g.Audit.Entries(ctx, in.ID, in.Cursor)
		})

	handle(s, route{ID: "audit-units", At: "GET /admin/audit/campaigns/{id}/units/{tier}", Summary: "Count a page of a tier's units of stock"},
		func(ctx context.Context, in *auditUnitsQuery) (audit.Page, error) {
			return g.Audit.Units(ctx, in.ID, in.Tier, in.Cursor)
		})

	handle(s, route{ID: "audit-ledger", At: "GET /admin/audit/campaigns/{id}/ledger", Summary: "A campaign's ledger of stock"},
		func(ctx context.Context, in *campaignPath) (audit.Ledger, error) { return g.Audit.Ledger(ctx, in.ID) })

	handle(s, route{ID: "discard-record", At: "POST /admin/discards", Summary: "Delete a damaged record, looking in a page of the store"},
		func(ctx context.Context, in *body[audit.DiscardRequest]) (audit.Discarded, error) {
			callOf(ctx).subject = in.Body.Record
			return g.Audit.Discard(ctx, in.Body)
		})
}
