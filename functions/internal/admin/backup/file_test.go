package backup

import (
	"bytes"
	"compress/gzip"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/must"
)

func written(t testing.TB, records []Record) []byte {
	var file bytes.Buffer
	w, err := NewWriter(&file, "1", time.Unix(1.8e9, 0))
	must.Succeed(t, err)
	must.Succeed(t, w.Write(records))
	_, err = w.Finish()
	must.Succeed(t, err)
	return file.Bytes()
}

func readAll(file []byte) (records []Record, err error) {
	_, err = Read(bytes.NewReader(file), func(page []Record) error {
		records = append(records, page...)
		return nil
	})
	return records, err
}

func unzipped(t testing.TB, file []byte) string {
	zip, err := gzip.NewReader(bytes.NewReader(file))
	must.Succeed(t, err)
	text, err := io.ReadAll(zip)
	must.Succeed(t, err)
	return string(text)
}

func zipped(t testing.TB, text string) []byte {
	var file bytes.Buffer
	zip := gzip.NewWriter(&file)
	_, err := io.WriteString(zip, text)
	must.Succeed(t, err)
	must.Succeed(t, zip.Close())
	return file.Bytes()
}

func TestAFileGivesBackItsRecords(t *testing.T) {
	for _, n := range []int{0, 1, restoreRecords, 2*restoreRecords + 1} {
		got, err := readAll(written(t, sample(n)))
		if err != nil || !reflect.DeepEqual(got, sample(n)) {
			t.Errorf("%d records came back as %d, %v", n, len(got), err)
		}
	}
}

func TestNoCutOrFlippedByteChangesWhatIsRestored(t *testing.T) {
	file := written(t, sample(5))
	for i := range file {
		if _, err := readAll(file[:i]); err == nil {
			t.Errorf("accepted when cut at byte %d", i)
		}
		flipped := bytes.Clone(file)
		flipped[i] ^= 0x10
		if got, err := readAll(flipped); err == nil && !reflect.DeepEqual(got, sample(5)) {
			t.Errorf("misread with byte %d changed", i)
		}
	}
}

func TestAnEditedFileIsRefusedWithTheCause(t *testing.T) {
	text := unzipped(t, written(t, sample(3)))
	lines := strings.SplitAfter(text, "\n")
	for _, c := range []struct{ text, want string }{
		{strings.Replace(text, `"version":3`, `"version":4`, 1), "checksum does not match"},
		{strings.Replace(text, lines[2], "", 1), "checksum does not match"},
		{strings.Join(lines[:4], ""), "cut short"},
		{text + lines[1], "after its end"},
		{strings.Replace(text, "account#1", stateKey.PK, 1), "record 2 has an impossible key"},
		{strings.Replace(text, `"version":1`, `"version":2`, 1), "format version 2"},
		{"code\nABCD\n", "not a Playoff backup"},
	} {
		if _, err := readAll(zipped(t, c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// FuzzRestore changes the text inside the compression, whose own checksum would stop nearly everything.
func FuzzRestore(f *testing.F) {
	f.Add(unzipped(f, written(f, sample(3))))
	f.Add(unzipped(f, written(f, nil)))
	f.Fuzz(func(t *testing.T, text string) {
		records, err := readAll(zipped(t, text))
		for _, r := range records {
			must.Succeed(t, r.stored().Check())
		}
		if err == nil && len(records) > 0 && !reflect.DeepEqual(records, sample(3)) {
			t.Errorf("accepted a changed file: %v", records)
		}
	})
}
