package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"time"

	"playoff/functions/internal/store"
)

// A file is gzipped JSON, one value a line: a Header, the records, and a trailer with their number and the SHA-256
// of all the lines before it.
const (
	fileKind    = "playoff-backup"
	fileVersion = 1
	maxLine     = 1 << 20
)

var trailerStart = []byte(`{"records":`)

// Header is a file's first line.
type Header struct {
	Kind        string    `json:"kind"`
	Version     int       `json:"version"`
	StoreFormat string    `json:"store_format"`
	CreatedAt   time.Time `json:"created_at"`
}

type trailer struct {
	Records  int    `json:"records"`
	Checksum string `json:"sha256"`
}

// Summary describes a file that was written or read to its end.
type Summary struct {
	Header
	Records  int
	Checksum string
	// Damaged names the records that were damaged in the store. The file has only their keys, which Records counts.
	Damaged []store.Damage
}

// Writer writes a file.
type Writer struct {
	zip     *gzip.Writer
	sum     hash.Hash
	lines   *json.Encoder
	summary Summary
}

// NewWriter starts a file.
func NewWriter(w io.Writer, storeFormat string, createdAt time.Time) (*Writer, error) {
	zip, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	header := Header{Kind: fileKind, Version: fileVersion, StoreFormat: storeFormat, CreatedAt: createdAt.UTC().Truncate(time.Second)}
	sum := sha256.New()
	file := &Writer{zip: zip, sum: sum, lines: json.NewEncoder(io.MultiWriter(zip, sum)), summary: Summary{Header: header}}
	return file, file.lines.Encode(header)
}

// Write adds records.
func (w *Writer) Write(records []Record) error {
	for _, record := range records {
		if err := w.lines.Encode(record); err != nil {
			return err
		}
		w.summary.Records++
	}
	w.summary.Damaged = append(w.summary.Damaged, Gaps(records)...)
	return nil
}

// WriteStored adds a record that comes straight from a data file, if it belongs in a backup.
func (w *Writer) WriteStored(record store.Record) error {
	return w.Write(portable([]store.Record{record}))
}

// Finish writes the trailer, without which the file is refused.
func (w *Writer) Finish() (Summary, error) {
	w.summary.Damaged = store.Distinct(w.summary.Damaged)
	w.summary.Checksum = hex.EncodeToString(w.sum.Sum(nil))
	if err := w.lines.Encode(trailer{Records: w.summary.Records, Checksum: w.summary.Checksum}); err != nil {
		return Summary{}, err
	}
	return w.summary, w.zip.Close()
}

// restoreRecords keeps a page's restore short even on DynamoDB, where a partition takes 500 such writes a second.
const restoreRecords = 990

// Read passes a file's records to each, in pages that fit a request. The file is known to be whole only when Read
// returns no error, so read it once with a nil each before acting on it.
func Read(r io.Reader, each func([]Record) error) (Summary, error) {
	zip, err := gzip.NewReader(r)
	if err != nil {
		return Summary{}, errNotBackup
	}
	lines := bufio.NewReaderSize(zip, maxLine)
	sum := sha256.New()
	header, err := readHeader(lines, sum)
	if err != nil {
		return Summary{}, err
	}
	var page, gaps []Record
	for count, size := 0, 0; ; count++ {
		line, err := lines.ReadSlice('\n')
		if err != nil {
			return Summary{}, damaged(err)
		}
		last := bytes.HasPrefix(line, trailerStart)
		if len(page) > 0 && (last || len(page) == restoreRecords || size+len(line) > pageBytes) {
			if err := each(page); err != nil {
				return Summary{}, err
			}
			page, size = nil, 0
		}
		if last {
			summary := Summary{Header: header, Records: count, Checksum: hex.EncodeToString(sum.Sum(nil)), Damaged: store.Distinct(Gaps(gaps))}
			return summary, checkEnd(line, lines, summary)
		}
		sum.Write(line)
		var record Record
		if err := json.Unmarshal(line, &record); err != nil {
			return Summary{}, damaged(fmt.Errorf("record %d cannot be read", count+1))
		}
		if err := record.check(); err != nil {
			return Summary{}, damaged(fmt.Errorf("record %d %w", count+1, err))
		}
		if record.Damaged {
			gaps = append(gaps, record)
		}
		if each != nil {
			page, size = append(page, record), size+len(line)
		}
	}
}

var errNotBackup = errors.New("this is not a Playoff backup")

func readHeader(lines *bufio.Reader, sum hash.Hash) (header Header, err error) {
	line, err := lines.ReadSlice('\n')
	if err != nil {
		return header, damaged(err)
	}
	sum.Write(line)
	if json.Unmarshal(line, &header) != nil || header.Kind != fileKind {
		return header, errNotBackup
	}
	if header.Version != fileVersion {
		return header, fmt.Errorf("the backup has format version %d, and this Playoff reads version %d", header.Version, fileVersion)
	}
	return header, nil
}

func checkEnd(line []byte, rest *bufio.Reader, summary Summary) error {
	var end trailer
	if json.Unmarshal(line, &end) != nil || end != (trailer{Records: summary.Records, Checksum: summary.Checksum}) {
		return damaged(errors.New("its checksum does not match"))
	}
	switch _, err := rest.ReadByte(); {
	case err == nil:
		return damaged(errors.New("it goes on after its end"))
	case !errors.Is(err, io.EOF):
		return damaged(err)
	}
	return nil
}

func damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it is cut short")
	}
	return fmt.Errorf("the backup is damaged: %w", cause)
}
