package bolt

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"playoff/functions/internal/store"
)

// Report is what Verify found.
type Report struct {
	// Records counts the records that a server would see, and Unchecked those of them that have no checksum yet.
	Records   int `json:"records"`
	Unchecked int `json:"unchecked"`
	// Damaged records are refused one by one.
	Damaged []store.Damage `json:"damaged"`
	// Faults concern the file itself. Each completes a sentence about it.
	Faults []string `json:"faults"`
	// Servable says that a server would start on the file.
	Servable bool `json:"servable"`
}

// verifier gathers a Report from an inspection.
type verifier struct {
	inspection
	Report
	pass func(store.Record)
	// journal has each key's last entry.
	journal map[string]store.Record
	deleted map[string]bool
	// unindexed holds the entries that the index of expiries has yet to show, and doubtful the damaged records' keys.
	unindexed, doubtful map[string]bool
	strays              int
}

// Verify checks a file that no server has open, and writes nothing. It passes each record that it can reach to each,
// unless that is nil. The error is for a file that could not be looked at.
func Verify(path string, each func(store.Record)) (Report, error) {
	v := &verifier{
		Report: Report{Faults: []string{}}, pass: each,
		journal: map[string]store.Record{}, deleted: map[string]bool{}, unindexed: map[string]bool{}, doubtful: map[string]bool{},
	}
	v.each = v.visit
	if err := v.run(path); err != nil {
		return Report{}, err
	}
	for _, k := range slices.Sorted(maps.Keys(v.journal)) {
		if !v.deleted[k] {
			v.found(v.journal[k])
		}
	}
	v.Servable, v.Damaged = len(v.faults) == 0, append([]store.Damage{}, store.Distinct(v.Damaged)...)
	for _, fault := range v.faults {
		v.Faults = append(v.Faults, fault.Error())
	}
	if v.Servable && len(v.unindexed)+v.strays > 0 {
		v.Faults = append(v.Faults, fmt.Sprintf("its index of expiries lacks %d records and has %d stray entries, so some expired records may be kept", len(v.unindexed), v.strays))
	}
	return v.Report, nil
}

func (v *verifier) visit(bucket string, k, value []byte) {
	switch bucket {
	case string(oldJournalBucket):
		if k = k[numberBytes:]; !v.current {
			v.journal[string(k)], v.deleted[string(k)] = decodeOld(k, value), len(value) == 0
		}
	case string(journalBucket):
		k = k[numberBytes:]
		v.journal[string(k)], v.deleted[string(k)] = decode(k, value), bytes.Equal(value, deletion(k))
	case string(oldRecordsBucket):
		if !v.current || !bytes.Equal(k, oldStampKey) {
			v.inTree(k, decodeOld(k, value))
		}
	case string(recordsBucket):
		v.inTree(k, decode(k, value))
	case string(expiriesBucket):
		if !v.unindexed[string(k)] && (len(k) <= numberBytes || !v.doubtful[string(k[numberBytes:])]) {
			v.strays++
		}
		delete(v.unindexed, string(k))
	}
}

func decodeOld(k, v []byte) store.Record {
	record := decode(k, fromOld(k, v))
	record.Unchecked = true
	return record
}

func (v *verifier) inTree(k []byte, record store.Record) {
	if record.Damaged() {
		v.doubtful[string(k)] = true
	} else if !record.Expires.IsZero() {
		v.unindexed[string(numbered(record.Expires.Unix(), k))] = true
	}
	if _, replaced := v.journal[string(k)]; !replaced {
		v.found(record)
	}
}

func (v *verifier) found(record store.Record) {
	if v.Records++; record.Damaged() {
		v.Damaged = append(v.Damaged, *store.DamageAt(record.Key))
	} else if record.Unchecked {
		v.Unchecked++
	}
	if v.pass != nil {
		v.pass(record)
	}
}
