// Package schedule writes backups of a server into a folder at regular times, and deletes the old ones.
package schedule

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/store"
)

const (
	defaultBackupEvery = 24 * time.Hour
	defaultBackupKeep  = 7
	// A failed backup is tried again after a pause that doubles from the first of these to the second.
	firstBackupRetry = time.Minute
	lastBackupRetry  = time.Hour
)

// seriesKey holds the name that this store's backups share. No backup copies its partition, so a restored or
// recreated store starts a new series, and never rotates away the backups of the store that was lost.
var seriesKey = store.Key{PK: store.FormatKey.PK, SK: "backups"}

// Config is what a Schedule needs.
type Config struct {
	Folder string
	// Every is the time between backups, and Keep is how many are kept. Zero means a day, and seven.
	Every   time.Duration
	Keep    int
	Gate    *backup.Gate
	Catalog *catalog.Catalog
	Now     func() time.Time
	Log     *slog.Logger
}

// Schedule backs a server up whenever the newest backup in its folder is old enough.
type Schedule struct {
	config Config
	folder backupFolder

	newest   time.Time    // the date of the last file written, complete or not
	lastGood atomic.Int64 // the date of the last complete file, in Unix seconds
	failedAt time.Time
	pause    time.Duration // how long to wait after failedAt
}

// Open reads the backup folder, and refuses one that cannot be written.
func Open(ctx context.Context, c Config) (*Schedule, error) {
	series, err := backupSeries(ctx, c.Gate.Store)
	if err != nil {
		return nil, fmt.Errorf("set up scheduled backups: %w", err)
	}
	c.Every, c.Keep = cmp.Or(c.Every, defaultBackupEvery), cmp.Or(c.Keep, defaultBackupKeep)
	s := &Schedule{config: c, folder: backupFolder{path: c.Folder, series: series}}
	if err := s.folder.checkWritable(); err != nil {
		return nil, fmt.Errorf("cannot write backups into %s: %w", c.Folder, err)
	}
	files, others, err := s.folder.list()
	if err != nil {
		return nil, fmt.Errorf("cannot list the backups in %s: %w", c.Folder, err)
	}
	if others > 0 {
		c.Log.Warn("the backup folder holds backups of another store, which are never rotated", "folder", c.Folder, "files", others)
	}
	for _, file := range files {
		s.remember(file)
	}
	return s, nil
}

// backupSeries returns the name of the store's series. It starts a new one if there is none, or its record is damaged.
func backupSeries(ctx context.Context, s store.Store) (string, error) {
	name := strings.ToLower(rand.Text()[:8])
	start := store.Create(seriesKey, name)
	switch doc, err := store.Load[string](ctx, s, seriesKey); {
	case errors.Is(err, store.ErrDamaged):
		start.If = store.DamagedVersion
	case err != nil || doc.Exists():
		return doc.Value, err
	}
	return name, s.Commit(ctx, start)
}

func (s *Schedule) remember(file backupFile) {
	s.newest = file.at
	if !file.incomplete {
		s.lastGood.Store(file.at.Unix())
	}
}

// LastGood is the instant that the last complete backup shows, in Unix seconds, or 0 if there is none.
func (s *Schedule) LastGood() int64 { return s.lastGood.Load() }

// Run makes backups until ctx ends. One that is under way then is dropped, and made at the next start.
func (s *Schedule) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			s.tick(ctx)
		}
	}
}

// tick makes a backup if one is due.
func (s *Schedule) tick(ctx context.Context) {
	now, log := s.config.Now(), s.config.Log
	if within(now, s.newest, s.config.Every) || within(now, s.failedAt, s.pause) || s.newest.IsZero() && s.shopIsEmpty(ctx) {
		return
	}
	err := s.backUp(ctx, now)
	if err == nil || ctx.Err() != nil {
		s.pause = 0
		return
	}
	s.failedAt, s.pause = s.config.Now(), min(max(2*s.pause, firstBackupRetry), lastBackupRetry, s.config.Every)
	log.Error("the scheduled backup failed and will be tried again", "error", err, "retry_in", s.pause.String())
}

// within reports whether now is in the span that begins at start. A start in the future means that the clock has been
// set back, and is not waited for.
func within(now, start time.Time, span time.Duration) bool {
	return !now.Before(start) && now.Sub(start) < span
}

// shopIsEmpty keeps a server that is waiting for a restore from adding an empty backup as the folder's newest.
func (s *Schedule) shopIsEmpty(ctx context.Context) bool {
	campaigns, _, err := s.config.Catalog.List(ctx, "")
	return err == nil && len(campaigns) == 0
}

func (s *Schedule) backUp(ctx context.Context, now time.Time) error {
	file, summary, err := s.folder.add(ctx, func(w io.Writer) error { return copyStore(ctx, s.config.Gate, w, now) })
	if err != nil {
		return err
	}
	s.remember(file)
	log := s.config.Log.With("file", s.folder.pathOf(file), "records", summary.Records)
	if file.incomplete {
		log.Error("the scheduled backup leaves out damaged records: run playoff audit", "damaged", len(summary.Damaged), "first", summary.Damaged[0].Name)
	} else {
		log.Info("wrote a scheduled backup")
	}
	if err := s.folder.rotate(s.config.Keep, s.config.Every); err != nil {
		s.config.Log.Error("an old backup could not be deleted", "error", err)
	}
	return nil
}

// copyStore writes a backup of the store as it is now, while writes go on.
func copyStore(ctx context.Context, gate *backup.Gate, w io.Writer, now time.Time) (err error) {
	session, err := gate.Begin(ctx, rand.Text(), false)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, gate.End(context.WithoutCancel(ctx), session.ID)) }()
	file, err := backup.NewWriter(w, session.StoreFormat, now)
	if err != nil {
		return err
	}
	for cursor := ""; ctx.Err() == nil; {
		var records []backup.Record
		if records, cursor, err = gate.Page(ctx, session.ID, cursor); err != nil {
			return err
		}
		if err := file.Write(records); err != nil {
			return err
		}
		if cursor == "" {
			_, err := file.Finish()
			return err
		}
	}
	return ctx.Err()
}
