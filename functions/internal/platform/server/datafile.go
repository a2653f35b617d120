package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"playoff/functions/internal/store/bolt"
)

// The files in a data folder.
const (
	DataFileName = "playoff.db"
	AdminKeyName = "admin.key"
	// createdName is an empty file which says that its folder has had a data file.
	createdName = DataFileName + ".created"
)

// OpenDataFile opens the store in a data folder, and creates both if need be.
func OpenDataFile(folder string) (*bolt.Store, error) {
	if err := errors.Join(os.MkdirAll(folder, 0o700), checkNotLost(folder)); err != nil {
		return nil, err
	}
	file, err := bolt.Open(filepath.Join(folder, DataFileName))
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(folder, createdName), nil, 0o600); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// checkNotLost refuses a folder whose data file has gone, which would otherwise become an empty shop. A first start
// makes the data file before either of the files that are looked for.
func checkNotLost(folder string) error {
	path := filepath.Join(folder, DataFileName)
	for _, name := range []string{createdName, AdminKeyName} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err != nil {
			continue
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is missing, but %s shows that this folder has been in use. "+
				"Put the file back, or restore a backup into a new folder. To start an empty shop, use a new folder too", path, name)
		}
	}
	return nil
}
