package main

import (
	"os"
	"path/filepath"

	"playoff/functions/internal/store/bolt"
)

// openDataFile opens the store in a data folder, and creates both if need be.
func openDataFile(folder string) (*bolt.Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return bolt.Open(filepath.Join(folder, "playoff.db"))
}
