package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"playoff/functions/internal/admin/backup/schedule"
	"playoff/functions/internal/app"
	"playoff/functions/internal/campaign/file"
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

// openSchedule returns nil without --backup-dir.
func (f scheduleFlags) openSchedule(ctx context.Context, playoff *app.App, log *slog.Logger) (*schedule.Schedule, error) {
	if f.BackupDir == "" {
		return nil, nil
	}
	config := schedule.Config{Folder: f.BackupDir, Gate: playoff.Gate, Catalog: playoff.Catalog, Now: time.Now, Log: log}
	if f.BackupEvery != nil {
		config.Every = time.Duration(*f.BackupEvery)
	}
	if f.BackupKeep != nil {
		config.Keep = *f.BackupKeep
	}
	return schedule.Open(ctx, config)
}
