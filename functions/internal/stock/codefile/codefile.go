// Package codefile reads a shop's own coupon codes from a plain list, or from a table as a spreadsheet saves it.
package codefile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"playoff/functions/internal/problem"
)

// headBytes is how much of a file decides its layout.
const headBytes = 64 << 10

// Entry is a line that has a code, or a Problem that keeps it from being imported.
type Entry struct {
	Line    int
	Code    string
	Problem string
	// Cause and Values let a page word the Problem in another language.
	Cause  string
	Values []string
}

// Read yields the entries of a file in order. column is the heading or the number (from 1) of the column that has
// the codes; empty, the file must make that plain. An error is the last thing yielded and rejects the whole file.
func Read(r io.Reader, column string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if err := read(r, column, func(e Entry) bool { return yield(e, nil) }); err != nil {
			yield(Entry{}, err)
		}
	}
}

func read(r io.Reader, column string, yield func(Entry) bool) error {
	decoded := transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator))
	text := bufio.NewReaderSize(&lineEnds{r: decoded}, headBytes)
	head, err := text.Peek(headBytes)
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return refuse("file_is_workbook", `The file is a workbook or a zip archive, not CSV. The console and the command line read a workbook whose name ends in .xlsx.`)
	case errors.Is(err, encoding.ErrInvalidUTF8) || bytes.IndexByte(head, 0) >= 0:
		return errNotText
	case err == nil: // there is more, so the last line may be cut
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	case !errors.Is(err, io.EOF):
		return err
	}
	layout, err := findLayout(head, column)
	if err != nil {
		return err
	}
	validator, found := newValidator(layout), false
	for row, err := range rows(text, layout.separator) {
		if err != nil {
			return err
		}
		if row.line <= layout.headingLine {
			continue
		}
		if found = true; !yield(validator.entry(row)) {
			return nil
		}
	}
	if !found {
		return refuse("file_has_no_codes", "The file has no codes.")
	}
	return nil
}

// refuse rejects the whole file.
func refuse(cause, format string, args ...any) error {
	return problem.New(problem.InvalidRequest, format, args...).Because(cause)
}

var errNotText = refuse("file_not_text", `The file is not UTF-8 text. In Excel, choose Save As and "CSV UTF-8".`)
