package backup

import (
	"errors"
	"time"
	"unicode/utf8"

	"playoff/functions/internal/store"
)

// Record is a stored record as it travels and as a file holds it.
type Record struct {
	PK      string `json:"pk"`
	SK      string `json:"sk"`
	Version int64  `json:"version"`
	Data    []byte `json:"data,omitempty"`
	Expires int64  `json:"expires,omitempty" doc:"Unix seconds."`
	Damaged bool   `json:"damaged,omitempty" doc:"Only the key is known. A restore keeps the record as damaged."`
}

// portable converts the records that belong in a backup. A counter at zero is the same as none.
func portable(records []store.Record) []Record {
	page := make([]Record, 0, len(records))
	for _, r := range records {
		if Local(r.PK) || r.Version == 0 {
			continue
		}
		record := Record{PK: r.PK, SK: r.SK, Version: r.Version, Data: r.Data}
		if !r.Expires.IsZero() {
			record.Expires = r.Expires.Unix()
		}
		// A record that a restore would refuse was damaged before it had a checksum.
		if r.Damaged() || record.check() != nil {
			record = damagedRecord(r.Key)
		}
		page = append(page, record)
	}
	return page
}

// damagedRecord stands for a damaged record. If the damage has made its key impossible, it goes by its name.
func damagedRecord(key store.Key) Record {
	if key.Check() != nil || !utf8.ValidString(key.PK) || !utf8.ValidString(key.SK) {
		key = store.Key{PK: "damaged", SK: store.DamageAt(key).Name}
	}
	return Record{PK: key.PK, SK: key.SK, Damaged: true}
}

// Gaps names the damaged records of a page.
func Gaps(page []Record) (gaps []store.Damage) {
	for _, r := range page {
		if r.Damaged {
			gaps = append(gaps, *store.DamageAt(r.stored().Key))
		}
	}
	return gaps
}

func (r Record) stored() store.Record {
	record := store.Record{Key: store.Key{PK: r.PK, SK: r.SK}, Version: r.Version, Data: r.Data}
	if r.Damaged {
		return store.Record{Key: record.Key, Version: store.DamagedVersion}
	}
	if r.Expires != 0 {
		record.Expires = time.Unix(r.Expires, 0)
	}
	return record
}

// check refuses a record that no backup holds. The error completes a sentence about the record.
func (r Record) check() error {
	switch record := r.stored(); {
	case record.Check() != nil || Local(r.PK):
		return errors.New("has an impossible key")
	case record.Version == 0 || r.Expires < 0:
		return errors.New("has an impossible version or expiry")
	case record.Size() > store.MaxRecordBytes:
		return errors.New("is too large")
	}
	return nil
}
