package codefile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
)

// row is a line with something on it. Its cells are trimmed.
type row struct {
	line  int
	cells []string
	// strayQuote says that a cell has a quotation mark which does not enclose it.
	strayQuote bool
}

func (r row) cell(i int) string {
	if 0 <= i && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" && !isListMarker(cell) {
			n++
		}
	}
	return n
}

// rows takes a quotation mark inside a cell as text, as in 12" pizza. It is strict about a quotation that is left
// open, since that would silently swallow the lines after it.
func rows(r io.Reader, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var unread bytes.Buffer
		table := newTable(io.TeeReader(r, &unread), separator)
		for {
			start := table.InputOffset()
			cells, err := table.Read()
			text, next := unread.Next(int(table.InputOffset()-start)), row{cells: cells}
			switch malformed, _ := errors.AsType[*csv.ParseError](err); {
			case errors.Is(err, io.EOF):
				return
			case err == nil:
				next.line, _ = table.FieldPos(0)
			case errors.Is(err, csv.ErrBareQuote):
				lenient := newTable(bytes.NewReader(text), separator)
				lenient.LazyQuotes, next.line, next.strayQuote = true, malformed.StartLine, true
				next.cells, err = lenient.Read()
			case errors.Is(err, encoding.ErrInvalidUTF8):
				err = errNotText
			case malformed == nil:
				err = fmt.Errorf("read the file: %w", err)
			case malformed.Line == malformed.StartLine && bytes.Count(text, []byte(`"`))%2 == 0:
				next, err = row{malformed.StartLine, splitOutsideQuotes(string(text), separator), true}, nil
			default:
				err = refuse("open_quote", "Line %d has a quotation mark that is not closed at the end of its cell.", malformed.StartLine)
			}
			for i, cell := range next.cells {
				next.cells[i] = strings.TrimFunc(cell, invisible)
			}
			if (err != nil || next.filled() > 0) && (!yield(next, err) || err != nil) {
				return
			}
		}
	}
}

func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func newTable(r io.Reader, separator rune) *csv.Reader {
	table := csv.NewReader(r)
	table.Comma, table.FieldsPerRecord, table.TrimLeadingSpace = separator, -1, separator != '\t'
	return table
}

// splitOutsideQuotes splits a line in which a cell goes on after a quotation, as "Big, hot" pizza does.
func splitOutsideQuotes(line string, separator rune) (cells []string) {
	quoted, start := false, 0
	for i, r := range line {
		if r == '"' {
			quoted = !quoted
		} else if r == separator && !quoted {
			cells, start = append(cells, line[start:i]), i+len(string(separator))
		}
	}
	return append(cells, line[start:])
}

// lineEnds turns CRLF, and the lone CR of Excel's "CSV (Macintosh)", into LF.
type lineEnds struct {
	r       io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !l.afterCR {
			kept = append(kept, b)
		}
		l.afterCR = b == '\r'
	}
	return len(kept), err
}
