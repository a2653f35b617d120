package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"

	"playoff/functions/internal/admin/backup"
)

// A scheduled backup is named like playoff-20270301T080000Z-k3x2qa7m-42.backup: its date, its series and its number.
const backupDate = "20060102T150405Z"

var backupName = regexp.MustCompile(`^playoff-(\d{8}T\d{6}Z)-([a-z2-7]{8})-([1-9]\d{0,8})(-incomplete)?\.backup$`)

// backupFolder is one store's series of backups, in a folder that may hold other files too.
type backupFolder struct{ path, series string }

// backupFile is what a file's name says about it.
type backupFile struct {
	at time.Time
	// number orders a series, which the dates cannot do once the clock has been wrong.
	number int
	// incomplete says that damaged records were left out.
	incomplete bool
}

func (f backupFolder) pathOf(file backupFile) string {
	name := fmt.Sprintf("playoff-%s-%s-%d", file.at.UTC().Format(backupDate), f.series, file.number)
	if file.incomplete {
		name += "-incomplete"
	}
	return filepath.Join(f.path, name+".backup")
}

// list returns the series, oldest first, and counts the backups of other series.
func (f backupFolder) list() (files []backupFile, others int, err error) {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		parts := backupName.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		if at, err := time.Parse(backupDate, parts[1]); err == nil && parts[2] == f.series {
			number, _ := strconv.Atoi(parts[3]) // The pattern admits nine digits at most.
			files = append(files, backupFile{at: at, number: number, incomplete: parts[4] != ""})
		} else {
			others++
		}
	}
	slices.SortFunc(files, func(a, b backupFile) int { return cmp.Compare(a.number, b.number) })
	return files, others, err
}

// createTemporary opens the file that the next backup is written to. It replaces one that a killed server left.
func (f backupFolder) createTemporary() (*os.File, error) {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(f.path, ".playoff-"+f.series+".tmp")
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
}

// checkWritable lets a full disk pass, because that must not keep the shop from starting. Each backup reports it.
func (f backupFolder) checkWritable() error {
	file, err := f.createTemporary()
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// add stores what write writes as the series' next backup. The file gets its name only once it is on disk and has
// been read back whole.
func (f backupFolder) add(ctx context.Context, write func(io.Writer) error) (file backupFile, summary backup.Summary, err error) {
	temporary, err := f.createTemporary()
	if err != nil {
		return file, summary, err
	}
	defer os.Remove(temporary.Name())
	if err := errors.Join(write(temporary), temporary.Sync(), temporary.Close()); err != nil {
		return file, summary, err
	}
	if summary, err = readBack(ctx, temporary.Name()); err != nil {
		return file, summary, err
	}
	files, _, err := f.list()
	if err != nil {
		return file, summary, err
	}
	file = backupFile{at: summary.CreatedAt, number: 1, incomplete: len(summary.Damaged) > 0}
	if len(files) > 0 {
		file.number += files[len(files)-1].number
	}
	if err := os.Rename(temporary.Name(), f.pathOf(file)); err != nil {
		return file, summary, err
	}
	if folder, err := os.Open(f.path); err == nil {
		_ = folder.Sync() // Windows and some network file systems cannot flush a folder
		_ = folder.Close()
	}
	return file, summary, nil
}

func readBack(ctx context.Context, path string) (backup.Summary, error) {
	file, err := os.Open(path)
	if err != nil {
		return backup.Summary{}, err
	}
	defer file.Close()
	return backup.Read(file, func([]backup.Record) error { return ctx.Err() })
}

// rotate deletes the backups that are no longer needed.
func (f backupFolder) rotate(keep int, every time.Duration) error {
	files, _, err := f.list()
	if err != nil {
		return err
	}
	for _, file := range surplusBackups(files, keep, every) {
		err = errors.Join(err, os.Remove(f.pathOf(file)))
	}
	return err
}

// surplusBackups chooses what to delete from a series, given oldest first. A complete backup gives way only to newer
// complete ones, and an incomplete one to newer ones of either kind.
func surplusBackups(files []backupFile, keep int, every time.Duration) (surplus []backupFile) {
	var complete []backupFile
	for i, file := range files {
		if !file.incomplete {
			complete = append(complete, file)
		} else if i < len(files)-keep {
			surplus = append(surplus, file)
		}
	}
	for len(complete) > keep {
		i := leastUseful(complete, every)
		surplus = append(surplus, complete[i])
		complete = slices.Delete(complete, i, i+1)
	}
	return surplus
}

// leastUseful is the oldest backup, unless one has nearly the same date as a later one. Each jump of the clock brings
// an extra backup, and a clock that jumps back and forth must not push the earlier days out.
func leastUseful(files []backupFile, every time.Duration) int {
	for i, file := range files {
		if slices.ContainsFunc(files[i+1:], func(later backupFile) bool { return later.at.Sub(file.at).Abs() < every/2 }) {
			return i
		}
	}
	return 0
}
