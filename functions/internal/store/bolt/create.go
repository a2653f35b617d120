package bolt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.etcd.io/bbolt"
)

// tempPrefix starts the name that a data file has while it is being made.
func tempPrefix(path string) string { return "." + filepath.Base(path) + ".new-" }

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// create makes an empty data file under another name and then gives it its own, so that a crash leaves a whole file
// or none.
func create(path string) error {
	folder := filepath.Dir(path)
	draft, err := os.CreateTemp(folder, tempPrefix(path))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	db, err := bbolt.Open(draft.Name(), 0o600, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(prepare), db.Close()); err != nil {
		return err
	}
	// A link cannot replace the file of a server that started at the same moment. Some file systems have no links.
	if os.Link(draft.Name(), path) != nil && missing(path) {
		if err := os.Rename(draft.Name(), path); err != nil {
			return err
		}
	}
	if dir, err := os.Open(folder); err == nil {
		_ = errors.Join(dir.Sync(), dir.Close()) // Windows cannot flush a folder.
	}
	return nil
}

// removeTempFiles deletes what a crash during create has left. A file that it cannot delete does no harm.
func removeTempFiles(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix(path)) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
