package backup

import (
	"errors"
	"time"

	"playoff/functions/internal/store"
)

// Record is a stored record as it travels and as a file holds it.
type Record struct {
	PK      string `json:"pk"`
	SK      string `json:"sk"`
	Version int64  `json:"version"`
	Data    []byte `json:"data,omitempty"`
	Expires int64  `json:"expires,omitempty" doc:"Unix seconds."`
}

// portable converts the records that belong in a backup. A counter at zero is the same as none.
func portable(records []store.Record) []Record {
	page := make([]Record, 0, len(records))
	for _, r := range records {
		if local(r.PK) || r.Version == 0 {
			continue
		}
		record := Record{PK: r.PK, SK: r.SK, Version: r.Version, Data: r.Data}
		if !r.Expires.IsZero() {
			record.Expires = r.Expires.Unix()
		}
		page = append(page, record)
	}
	return page
}

func (r Record) stored() store.Record {
	record := store.Record{Key: store.Key{PK: r.PK, SK: r.SK}, Version: r.Version, Data: r.Data}
	if r.Expires != 0 {
		record.Expires = time.Unix(r.Expires, 0)
	}
	return record
}

// check refuses a record that no backup holds. The error completes a sentence about the record.
func (r Record) check() error {
	switch record := r.stored(); {
	case record.Check() != nil || local(r.PK):
		return errors.New("has an impossible key")
	case r.Version == 0 || r.Expires < 0:
		return errors.New("has an impossible version or expiry")
	case record.Size() > store.MaxRecordBytes:
		return errors.New("is too large")
	}
	return nil
}
