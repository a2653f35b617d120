package api

import (
	"context"

	"playoff/functions/internal/admin/audit"
	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/store"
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

func (s *Server) routeAudit() {
	records := audit.New(s.Store, s.Catalog, s.Coupons)
	handle(s, route{ID: "audit-coupons", At: "GET /admin/audit/coupons", Summary: "Verify the coupons in a page of the store"},
		func(ctx context.Context, in *auditQuery) (audit.Page, error) { return records.Coupons(ctx, in.Cursor) })

	handle(s, route{ID: "audit-entries", At: "GET /admin/audit/campaigns/{id}/entries", Summary: "Verify a page of a campaign's list of coupons"},
		func(ctx context.Context, in *auditEntriesQuery) (audit.Page, error) {
			return records.Entries(ctx, in.ID, in.Cursor)
		})

	handle(s, route{ID: "audit-units", At: "GET /admin/audit/campaigns/{id}/units/{tier}", Summary: "Count a page of a tier's units of stock"},
		func(ctx context.Context, in *auditUnitsQuery) (audit.Page, error) {
			return records.Units(ctx, in.ID, in.Tier, in.Cursor)
		})

	handle(s, route{ID: "audit-ledger", At: "GET /admin/audit/campaigns/{id}/ledger", Summary: "A campaign's ledger of stock"},
		func(ctx context.Context, in *campaignPath) (audit.Ledger, error) { return records.Ledger(ctx, in.ID) })

	handle(s, route{ID: "discard-record", At: "POST /admin/discards", Summary: "Delete a damaged record, looking in a page of the store"},
		func(ctx context.Context, in *body[audit.DiscardRequest]) (audit.Discarded, error) {
			callOf(ctx).subject = in.Body.Record
			return records.Discard(ctx, in.Body, func(deletion store.Write) error {
				if backup.Local(deletion.PK) {
					return s.Gate.Store.Commit(ctx, deletion) // A gate whose own record is damaged lets nothing pass.
				}
				return s.Store.Commit(ctx, deletion)
			})
		})
}
