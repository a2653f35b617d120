package api

import (
	"context"

	"playoff/functions/internal/admin/backup"
)

// maxUpload leaves room under Lambda's 6 MB for a body that arrives in base64.
const maxUpload = 4 << 20

type backupRequest struct {
	ID     string `json:"id" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"Random, chosen by the caller, so that the request can be repeated."`
	Freeze bool   `json:"freeze,omitempty" doc:"Refuse writes even where the backup could do without. A move needs it."`
}

type backupPath struct {
	ID string `path:"id" maxLength:"64"`
}

type restoreRequest struct {
	Checksum    string `json:"checksum" pattern:"^[0-9a-f]{64}$" doc:"The file's sha256, which names the restore."`
	StoreFormat string `json:"store_format" maxLength:"200"`
}

type restorePage struct {
	Records []backup.Record `json:"records"`
}

// BackupRoutes copy the store out and back in.
type BackupRoutes struct {
	Gate *backup.Gate
}

func (g BackupRoutes) addTo(s *Server) {
	// These stay out of the audit trail, since the store may be frozen or have to stay empty.
	add := func(id, at, summary string) route {
		return route{ID: id, At: at, Summary: summary, ReadOnly: true, OutOfService: true}
	}

	handle(s, add("begin-backup", "POST /admin/backups", "Fix the instant that a backup shows"),
		func(ctx context.Context, in *body[backupRequest]) (backup.Session, error) {
			return g.Gate.Begin(ctx, in.Body.ID, in.Body.Freeze)
		})

	handle(s, add("read-backup", "GET /admin/backups/{id}/records", "A page of a backup; ask for the next within 25 seconds"),
		func(ctx context.Context, in *struct {
			ID      string `path:"id" maxLength:"64"`
			Cursor  string `query:"cursor" maxLength:"8000"`
			Damaged bool   `query:"damaged" doc:"Mark damaged records and go on. Without it, a page that has one is refused."`
		}) (list[backup.Record], error) {
			records, next, err := g.Gate.Page(ctx, in.ID, in.Cursor)
			if gaps := backup.Gaps(records); err == nil && len(gaps) > 0 && !in.Damaged {
				err = &gaps[0]
			}
			return page(records, next), err
		})

	register(s, add("move-away", "POST /admin/backups/{id}/move", "Take the deployment out of service, as the backup shows it"),
		func(ctx context.Context, in *backupPath) (*struct{}, error) { return nil, g.Gate.Move(ctx, in.ID) })

	register(s, add("end-backup", "DELETE /admin/backups/{id}", "End a backup, and its freeze unless the data has moved"),
		func(ctx context.Context, in *backupPath) (*struct{}, error) { return nil, g.Gate.End(ctx, in.ID) })

	register(s, route{ID: "thaw", At: "DELETE /admin/freeze", Summary: "Put a frozen or moved deployment back in service", OutOfService: true},
		func(ctx context.Context, _ *struct{}) (*struct{}, error) { return nil, g.Gate.Thaw(ctx) })

	register(s, add("begin-restore", "POST /admin/restores", "Take an empty deployment out of service, to be filled"),
		func(ctx context.Context, in *body[restoreRequest]) (*struct{}, error) {
			return nil, g.Gate.BeginRestore(ctx, in.Body.Checksum, in.Body.StoreFormat)
		})

	records := add("restore-records", "POST /admin/restores/{checksum}/records", "Store a page of a backup")
	records.MaxBody, records.SelfChecked = maxUpload, true
	register(s, records,
		func(ctx context.Context, in *struct {
			Checksum string `path:"checksum" maxLength:"64"`
			Body     restorePage
		}) (*struct{}, error) {
			return nil, g.Gate.Restore(ctx, in.Checksum, in.Body.Records)
		})

	register(s, route{ID: "complete-restore", At: "POST /admin/restores/{checksum}/completion", Summary: "Put the restored deployment in service", OutOfService: true},
		func(ctx context.Context, in *struct {
			Checksum string `path:"checksum" maxLength:"64"`
		}) (*struct{}, error) {
			return nil, g.Gate.CompleteRestore(ctx, in.Checksum)
		})
}
