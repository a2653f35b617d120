package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// ErrDamaged means that stored data is not as it was written. The error is a *Damage when it concerns one record.
var ErrDamaged = errors.New("damaged")

// DamagedVersion is the Version of a damaged record, which comes without data or expiry. A write with this If replaces
// or deletes a record only if it is damaged. A record that is stored with it, as by a restore, reads as damaged.
const DamagedVersion = -1 << 62

// Damaged reports whether the record failed its checksum. The margin allows for additions to a damaged counter.
func (r Record) Damaged() bool { return r.Version < DamagedVersion/2 }

// Damage names a damaged record. As an error it gives only the name, since a key may hold a coupon's code.
type Damage struct {
	Name string `json:"record" doc:"The record's kind and a short digest of its key, as refusals and the log name it."`
	PK   string `json:"pk"`
	SK   string `json:"sk"`
}

// DamageAt names the record with the given key.
func DamageAt(key Key) *Damage {
	kind := key.PK[:len(key.PK)-len(strings.TrimLeft(key.PK, "abcdefghijklmnopqrstuvwxyz"))]
	// Three bytes tell damaged records apart, and are too few to give a code or a contact away.
	digest := sha256.Sum256([]byte(key.PK + "\x00" + key.SK))
	return &Damage{Name: fmt.Sprintf("%s:%x", cmp.Or(kind, "record"), digest[:3]), PK: key.PK, SK: key.SK}
}

func (d *Damage) Error() string { return "the stored record " + d.Name + " is damaged" }

func (d *Damage) Unwrap() error { return ErrDamaged }

// Key is the damaged record's key.
func (d *Damage) Key() Key { return Key{PK: d.PK, SK: d.SK} }

// Discard is the write that deletes a record, provided that it is damaged.
func Discard(key Key) Write { return Write{Record: Record{Key: key}, If: DamagedVersion, Delete: true} }

// Intact returns the damage of the first damaged record, if there is one.
func Intact(records ...Record) error {
	if i := slices.IndexFunc(records, Record.Damaged); i >= 0 {
		return DamageAt(records[i].Key)
	}
	return nil
}

// Readable reports whether a record is intact, and its data is a T in JSON.
func Readable[T any](record Record) bool {
	_, err := Decode[T](record)
	return err == nil && !record.Damaged()
}

// Skipper is a store whose List leaves damaged records out and remembers them, for work that must go on past damage.
// A rule that counts or looks for records, as a wallet does, must not use it.
type Skipper struct {
	Store
	usable  func(Record) bool
	mu      sync.Mutex
	skipped []Damage
}

// SkipDamaged returns a Skipper for one piece of work.
func SkipDamaged(s Store) *Skipper {
	return &Skipper{Store: s, usable: func(record Record) bool { return !record.Damaged() }}
}

// SkipUnreadable is SkipDamaged for lists of T. It also leaves out a record that was damaged before it had a checksum.
func SkipUnreadable[T any](s Store) *Skipper { return &Skipper{Store: s, usable: Readable[T]} }

// List implements Store.
func (s *Skipper) List(ctx context.Context, query Query) (usable []Record, err error) {
	for query.WithDamaged = true; ; {
		records, err := s.Store.List(ctx, query)
		if err != nil {
			return nil, err
		}
		read, kept := 0, 0
		for _, record := range records {
			if record.PK == query.PK {
				read, query.After = read+1, record.SK
			}
			if s.usable(record) {
				usable, kept = append(usable, record), kept+1
			} else {
				s.skip(record.Key)
			}
		}
		if read < query.Limit || kept == query.Limit {
			return usable, nil
		}
		query.Limit -= kept
	}
}

func (s *Skipper) skip(key Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skipped = append(s.skipped, *DamageAt(key))
}

// Skipped returns the records that have been left out, once each and in order.
func (s *Skipper) Skipped() []Damage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Distinct(s.skipped)
}

// Err names the records that have been left out, or is nil.
func (s *Skipper) Err() error {
	var all []error
	for _, damage := range s.Skipped() {
		all = append(all, &damage)
	}
	return errors.Join(all...)
}

// Distinct returns each damaged record once, in the order of their keys.
func Distinct(all []Damage) []Damage {
	return slices.Compact(slices.SortedFunc(slices.Values(all), func(a, b Damage) int {
		return cmp.Or(strings.Compare(a.PK, b.PK), strings.Compare(a.SK, b.SK))
	}))
}
