package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/campaign/file"
	"playoff/functions/internal/http/api"
	"playoff/functions/internal/store"
)

const (
	defaultBackupEvery = 24 * time.Hour
	defaultBackupKeep  = 7
	// A failed backup is tried again after a pause that doubles from the first of these to the second.
	firstBackupRetry = time.Minute
	lastBackupRetry  = time.Hour
)

// scheduleFlags are the flags of `playoff serve` for scheduled backups.
type scheduleFlags struct {
	BackupDir   string    `env:"PLAYOFF_BACKUP_DIR" placeholder:"DIR" help:"Write backups into this folder on a schedule. Put it on another disk than the data."`
	BackupEvery *interval `env:"PLAYOFF_BACKUP_EVERY" placeholder:"24h" help:"The time between backups, such as 7d, 6h or 30m."`
	BackupKeep  *int      `env:"PLAYOFF_BACKUP_KEEP" placeholder:"7" help:"How many backups to keep."`
}

// interval is a flag's length of time, in the units of a campaign file.
type interval time.Duration

// UnmarshalText is called by the flag parser.
func (i *interval) UnmarshalText(text []byte) error {
	d, ok := file.ParseDuration(string(text))
	if *i = interval(d); !ok {
		return fmt.Errorf("%q is not a duration such as 7d, 6h or 30m", text)
	}
	return nil
}

// checkSchedule refuses flags that would not give the backups that they seem to ask for.
func (f scheduleFlags) checkSchedule(table string) error {
	switch {
	case f.BackupDir == "" && (f.BackupEvery != nil || f.BackupKeep != nil):
		return errors.New("--backup-every and --backup-keep need --backup-dir")
	case f.BackupDir != "" && table != "":
		return errors.New("--backup-dir cannot be used with --table, where each backup would stop plays and checkouts: use the table's point-in-time recovery")
	case strings.HasPrefix(f.BackupDir, "~"):
		return errors.New("--backup-dir starts with a ~ that no shell has expanded: write the folder's full path")
	case f.BackupEvery != nil && *f.BackupEvery < interval(time.Second):
		return errors.New("--backup-every must be 1s or more")
	case f.BackupKeep != nil && *f.BackupKeep < 1:
		return errors.New("--backup-keep must be 1 or more")
	}
	return nil
}

// seriesKey holds the name that this store's backups share. No backup copies its partition, so a restored or
// recreated store starts a new series, and never rotates away the backups of the store that was lost.
var seriesKey = store.Key{PK: store.FormatKey.PK, SK: "backups"}

// schedule backs a server up whenever the newest backup in its folder is old enough.
type schedule struct {
	services *api.Services
	folder   backupFolder
	every    time.Duration
	keep     int

	newest   time.Time    // the date of the last file written, complete or not
	lastGood atomic.Int64 // the date of the last complete file, in Unix seconds
	failedAt time.Time
	pause    time.Duration // how long to wait after failedAt
}

// openSchedule reads the backup folder, and refuses one that cannot be written. Without --backup-dir it returns nil.
func (f scheduleFlags) openSchedule(ctx context.Context, services *api.Services) (*schedule, error) {
	if f.BackupDir == "" {
		return nil, nil
	}
	series, err := backupSeries(ctx, services.Gate.Store)
	if err != nil {
		return nil, fmt.Errorf("set up scheduled backups: %w", err)
	}
	s := &schedule{services: services, folder: backupFolder{path: f.BackupDir, series: series}, every: defaultBackupEvery, keep: defaultBackupKeep}
	if f.BackupEvery != nil {
		s.every = time.Duration(*f.BackupEvery)
	}
	if f.BackupKeep != nil {
		s.keep = *f.BackupKeep
	}
	if err := s.folder.checkWritable(); err != nil {
		return nil, fmt.Errorf("cannot write backups into %s: %w", f.BackupDir, err)
	}
	files, others, err := s.folder.list()
	if err != nil {
		return nil, fmt.Errorf("cannot list the backups in %s: %w", f.BackupDir, err)
	}
	if others > 0 {
		services.Log.Warn("the backup folder holds backups of another store, which are never rotated", "folder", f.BackupDir, "files", others)
	}
	for _, file := range files {
		s.note(file)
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

func (s *schedule) note(file backupFile) {
	s.newest = file.at
	if !file.incomplete {
		s.lastGood.Store(file.at.Unix())
	}
}

// LastGood is the instant that the last complete backup shows, in Unix seconds, or 0 if there is none.
func (s *schedule) LastGood() int64 { return s.lastGood.Load() }

// Run makes backups until ctx ends. One that is under way then is dropped, and made at the next start.
func (s *schedule) Run(ctx context.Context) {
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
func (s *schedule) tick(ctx context.Context) {
	now, log := s.services.Now(), s.services.Log
	if within(now, s.newest, s.every) || within(now, s.failedAt, s.pause) || s.newest.IsZero() && s.shopIsEmpty(ctx) {
		return
	}
	err := s.backUp(ctx, now)
	if err == nil || ctx.Err() != nil {
		s.pause = 0
		return
	}
	s.failedAt, s.pause = s.services.Now(), min(max(2*s.pause, firstBackupRetry), lastBackupRetry, s.every)
	log.Error("the scheduled backup failed and will be tried again", "error", err, "retry_in", s.pause.String())
}

// within reports whether now is in the span that begins at start. A start in the future means that the clock has been
// set back, and is not waited for.
func within(now, start time.Time, span time.Duration) bool {
	return !now.Before(start) && now.Sub(start) < span
}

// shopIsEmpty keeps a server that is waiting for a restore from adding an empty backup as the folder's newest.
func (s *schedule) shopIsEmpty(ctx context.Context) bool {
	campaigns, _, err := s.services.Catalog.List(ctx, "")
	return err == nil && len(campaigns) == 0
}

func (s *schedule) backUp(ctx context.Context, now time.Time) error {
	file, summary, err := s.folder.add(ctx, func(w io.Writer) error { return copyStore(ctx, s.services.Gate, w, now) })
	if err != nil {
		return err
	}
	s.note(file)
	log := s.services.Log.With("file", s.folder.pathOf(file), "records", summary.Records)
	if file.incomplete {
		log.Error("the scheduled backup leaves out damaged records: run playoff audit", "damaged", len(summary.Damaged), "first", summary.Damaged[0].Name)
	} else {
		log.Info("wrote a scheduled backup")
	}
	if err := s.folder.rotate(s.keep, s.every); err != nil {
		s.services.Log.Error("an old backup could not be deleted", "error", err)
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
