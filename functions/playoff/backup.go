package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/http/client"
)

type backupCmd struct {
	File string `arg:"" help:"The file to write. It holds every code and the signing keys: keep it secret."`
	Move bool   `help:"Leave this deployment frozen, so that the file stays its last word."`
}

func (cmd backupCmd) Run(ctx context.Context, c *client.Client) (err error) {
	running, err := c.BeginBackup(ctx, cmd.Move)
	defer func() {
		if endErr := running.End(ctx); err == nil && endErr != nil {
			fmt.Fprintf(os.Stderr, "The deployment was not told that the backup is over, and will notice within a minute: %v\n", endErr)
		}
	}()
	if err != nil {
		return err
	}
	if running.Frozen {
		fmt.Fprintln(os.Stderr, "Plays, claims and checkouts are told to try again while the backup runs.")
	}
	var summary backup.Summary
	err = writeFile(cmd.File, func(w io.Writer) (err error) {
		summary, err = running.Write(ctx, w, progress("%d records copied"))
		return err
	})
	if err != nil {
		return err
	}
	fmt.Printf("Wrote %d records to %s. Keep it secret: it holds every code and the signing keys.\n", summary.Records, cmd.File)
	if err := gapsIn(cmd.File, summary); err != nil && cmd.Move {
		return fmt.Errorf("%w. Nothing has moved: discard them first", err)
	} else if !cmd.Move {
		return err
	}
	if err := running.Move(ctx); err != nil {
		return fmt.Errorf("the move is not confirmed, so do not restore this file; run the command again: %w", err)
	}
	fmt.Printf("%s is now out of service. Restore the file elsewhere, or call the move off with: playoff thaw\n", c.Address())
	return nil
}

// gapsIn prints the damaged records that a backup lacks, and returns an error if there are any.
func gapsIn(file string, summary backup.Summary) error {
	if err := printDamage(summary.Damaged); err != nil || len(summary.Damaged) == 0 {
		return err
	}
	return fmt.Errorf("%s is incomplete: it has only the keys of the damaged records above (%d)", file, len(summary.Damaged))
}

type restoreCmd struct {
	File       string `arg:"" help:"A file that 'playoff backup' wrote."`
	Check      bool   `help:"Only check that the file is whole. Needs no deployment."`
	WithDamage bool   `help:"Restore a file that lacks damaged records. They are still refused afterwards."`
}

func (cmd restoreCmd) Run(ctx context.Context) error {
	file, err := os.Open(cmd.File)
	if err != nil {
		return err
	}
	defer file.Close()
	if cmd.Check {
		summary, err := backup.Read(file, nil)
		if err == nil {
			err = gapsIn(cmd.File, summary)
		}
		return confirm(err, "%s is whole: %d records from %s.", cmd.File, summary.Records, summary.CreatedAt.Format(time.RFC3339))
	}
	c, err := connect()
	if err != nil {
		return err
	}
	started, report := false, progress("%d records restored")
	summary, err := c.RestoreIf(ctx, file, func(summary backup.Summary) error {
		if err := gapsIn(cmd.File, summary); err != nil && !cmd.WithDamage {
			return fmt.Errorf("%w. Nothing was restored: use a whole backup, or add --with-damage", err)
		}
		return nil
	}, func(count int) {
		started = true
		report(count)
	})
	if err != nil && started {
		return errors.Join(err, errors.New("the deployment stays out of service until you run this command again"))
	}
	return confirm(err, "Restored %d records from %s. %s is in service.", summary.Records, summary.CreatedAt.Format(time.RFC3339), c.Address())
}

type thawCmd struct{}

func (thawCmd) Run(ctx context.Context, c *client.Client) error {
	err := c.Do(ctx, http.MethodDelete, "/freeze", nil, nil)
	return confirm(err, "%s is in service.", c.Address())
}
