package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/platform/server"
	"playoff/functions/internal/store"
	"playoff/functions/internal/store/bolt"
)

type verifyCmd struct {
	Path    string `arg:"" optional:"" help:"A data file, or its folder, instead of --data."`
	Data    string `default:"data" env:"PLAYOFF_DATA" placeholder:"DIR" help:"The folder of the database."`
	Salvage string `placeholder:"FILE" help:"Also write every record that can still be read to this new backup file."`
	formatFlag
}

func (cmd verifyCmd) Run() (err error) {
	path := cmp.Or(cmd.Path, cmd.Data)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, server.DataFileName)
	}
	var report bolt.Report
	if cmd.Salvage == "" {
		report, err = bolt.Verify(path, nil)
	} else if _, err = os.Lstat(cmd.Salvage); err == nil {
		return fmt.Errorf("%s exists already: give --salvage a new name", cmd.Salvage)
	} else {
		err = writeFile(cmd.Salvage, func(w io.Writer) (err error) {
			report, err = salvage(path, w)
			return err
		})
	}
	switch {
	case errors.Is(err, bolt.ErrLocked):
		return fmt.Errorf("%s is in use: stop the server first, or check it while it runs with `playoff audit`", path)
	case err != nil:
		return err
	case cmd.JSON:
		err = printJSON(report)
	default:
		err = cmd.print(path, report)
	}
	if err == nil && len(report.Damaged)+len(report.Faults) > 0 {
		err = fmt.Errorf("%s is damaged", path)
	}
	return err
}

func (cmd verifyCmd) print(path string, report bolt.Report) error {
	for _, fault := range report.Faults {
		fmt.Printf("%s: %s.\n", path, fault)
	}
	if err := printDamage(report.Damaged); err != nil {
		return err
	}
	fmt.Printf("Records: %d. Damaged: %d. Faults in the file: %d.\n", report.Records, len(report.Damaged), len(report.Faults))
	if report.Unchecked > 0 {
		fmt.Printf("Records that have no checksum yet, and so were not checked: %d. A server adds them.\n", report.Unchecked)
	}
	if !report.Servable {
		fmt.Println("A server will not start on this file. Restore a backup into a new folder; --salvage saves what can still be read.")
		fmt.Println("If this file is itself a backup, check it with `playoff restore --check` instead.")
	}
	if cmd.Salvage != "" {
		fmt.Printf("What could be read is in %s. Keep it secret: it holds every code and the signing keys.\n", cmd.Salvage)
	}
	if cmd.Salvage != "" && !report.Servable {
		fmt.Printf("It lists %s as damaged, to stand for records that left no trace. Discard that once you have restored and audited it.\n",
			store.DamageAt(salvagedKey).Name)
	}
	return nil
}

// printDamage prints a table of damaged records, if there are any.
func printDamage(damaged []store.Damage) error {
	if len(damaged) == 0 {
		return nil
	}
	var rows []object
	data, _ := json.Marshal(damaged) // text only
	if err := json.Unmarshal(data, &rows); err != nil {
		return err
	}
	return printTable(rows, "record", "pk", "sk")
}

var salvagedKey = store.Key{PK: "salvaged", SK: "some records may be missing or out of date"}

// salvage is bolt.Verify that also writes a backup.
func salvage(path string, w io.Writer) (bolt.Report, error) {
	file, err := backup.NewWriter(w, strconv.Itoa(store.Format), time.Now())
	if err != nil {
		return bolt.Report{}, err
	}
	var writing error
	add := func(record store.Record) { writing = cmp.Or(writing, file.WriteStored(record)) }
	report, err := bolt.Verify(path, add)
	if err == nil && report.Records == 0 {
		err = fmt.Errorf("no record of %s can be read, so there is nothing to salvage", path)
	}
	if !report.Servable {
		// Records may be gone without a trace. This one stands for them, so that the backup never passes for whole.
		add(store.Record{Key: salvagedKey, Version: store.DamagedVersion})
	}
	_, finishing := file.Finish()
	return report, cmp.Or(err, writing, finishing)
}
