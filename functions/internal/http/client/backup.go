package client

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"time"

	"playoff/functions/internal/admin/backup"
)

// Backup is a backup in progress, which must be ended with Move or End.
type Backup struct {
	backup.Session
	client *Client
}

// BeginBackup fixes the instant that a backup shows. With freeze, which Move needs, the deployment refuses writes.
// End the backup even after an error, since the request may have arrived.
func (c *Client) BeginBackup(ctx context.Context, freeze bool) (*Backup, error) {
	b := &Backup{Session: backup.Session{ID: rand.Text()}, client: c}
	return b, c.Do(ctx, http.MethodPost, "/backups", map[string]any{"id": b.ID, "freeze": freeze}, &b.Session)
}

// Write writes the whole file, and tells progress how many records it has so far. Damaged records do not stop it:
// the summary names them.
func (b *Backup) Write(ctx context.Context, w io.Writer, progress func(records int)) (backup.Summary, error) {
	file, err := backup.NewWriter(w, b.StoreFormat, time.Now())
	if err != nil {
		return backup.Summary{}, err
	}
	for cursor, count := "", 0; ; {
		var page list[backup.Record]
		if err := b.client.Get(ctx, withCursor(Path("backups", b.ID, "records")+"?damaged=true", cursor), &page); err != nil {
			return backup.Summary{}, err
		}
		if err := file.Write(page.Items); err != nil {
			return backup.Summary{}, err
		}
		count += len(page.Items)
		progress(count)
		if cursor = page.NextCursor; cursor == "" {
			return file.Finish()
		}
	}
}

// Move leaves the deployment frozen for good. Call it once the file is safely stored.
func (b *Backup) Move(ctx context.Context) error {
	return b.client.Do(ctx, http.MethodPost, Path("backups", b.ID, "move"), nil, nil)
}

// End lets the deployment go on, unless it has moved. It is sent even when ctx has been cancelled.
func (b *Backup) End(ctx context.Context) error {
	return b.client.Do(context.WithoutCancel(ctx), http.MethodDelete, Path("backups", b.ID), nil, nil)
}

// Restore checks the whole file, and only then fills an empty deployment from it.
func (c *Client) Restore(ctx context.Context, file io.ReadSeeker, progress func(records int)) (backup.Summary, error) {
	return c.RestoreIf(ctx, file, func(backup.Summary) error { return nil }, progress)
}

// RestoreIf is Restore, unless accept refuses the file once it has been checked.
func (c *Client) RestoreIf(ctx context.Context, file io.ReadSeeker, accept func(backup.Summary) error, progress func(records int)) (backup.Summary, error) {
	summary, err := backup.Read(file, nil)
	if err == nil {
		err = accept(summary)
	}
	if err != nil {
		return summary, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return summary, err
	}
	begin := map[string]any{"checksum": summary.Checksum, "store_format": summary.StoreFormat}
	if err := c.Do(ctx, http.MethodPost, "/restores", begin, nil); err != nil {
		return summary, err
	}
	count := 0
	sent, err := backup.Read(file, func(page []backup.Record) error {
		err := c.Do(ctx, http.MethodPost, Path("restores", summary.Checksum, "records"), map[string]any{"records": page}, nil)
		if err == nil {
			count += len(page)
			progress(count)
		}
		return err
	})
	if err != nil {
		return summary, err
	}
	if sent.Checksum != summary.Checksum {
		return summary, errors.New("the file changed while it was being restored")
	}
	return summary, c.Do(ctx, http.MethodPost, Path("restores", summary.Checksum, "completion"), nil, nil)
}
