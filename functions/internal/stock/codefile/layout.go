package codefile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	sampleRows = 200
	// leadingRows is how many rows can come before the codes: titles, notes and the heading.
	leadingRows = 10
)

// separators are in order of preference, since a file with semicolons often has decimal commas too.
var separators = []rune{'\t', ';', '|', ',', '；', '｜', '，'}

// plainCode matches what no title looks like: one word with a digit, not just a year.
var plainCode = regexp.MustCompile(`^[A-Za-z0-9-]*([A-Za-z][0-9]|[0-9][A-Za-z]|[0-9]{5})[A-Za-z0-9-]*$`)

// layout says where a file's codes are.
type layout struct {
	separator rune
	column    int
	// list means that the file has one column, so that a second cell may be the rest of a code, or another code.
	list bool
	// headingLine is the last line before the codes, or 0 when the file has no heading that is known for one.
	headingLine int
	// heading is the row that names the columns, if one does.
	heading row
	// sample is the first rows after the heading.
	sample []row
}

func findLayout(head []byte, column string) (layout, error) {
	l := split(head)
	if len(l.sample) > 0 && strings.HasPrefix(strings.ToLower(l.sample[0].cell(0)), "sep=") { // a hint for Excel
		l.headingLine, l.sample = l.sample[0].line, l.sample[1:]
	}
	if len(l.sample) == 0 {
		return l, nil
	}
	number, err := strconv.Atoi(column)
	byNumber := err == nil
	if byNumber && (number < 1 || !slices.ContainsFunc(l.sample, func(r row) bool { return r.cell(number-1) != "" })) {
		return l, refuse("empty_column", "Column %d is empty.", number)
	}
	used := usedColumns(l.sample)
	at, columns := findHeading(l.sample, func(r row, i int) bool {
		if column != "" && !byNumber {
			return fold(r.cells[i]) == fold(column)
		}
		return headsCodes(r, i) && (!byNumber || i == number-1)
	})
	l.list = len(used) == 1 && (len(columns) == 0 || l.sample[at].filled() == 1)
	switch {
	case len(columns) > 1:
		return l, refuse("two_code_headings", "Line %d has more than one heading for codes: %q and %q. Name the column to use.",
			l.sample[at].line, l.sample[at].cell(columns[0]), l.sample[at].cell(columns[1]))
	case len(columns) == 1:
		l.column = columns[0]
		return l.under(at), nil
	case byNumber:
		l.column = number - 1
	case column != "":
		line, cells := describeColumns(l.sample)
		return l, refuse("no_such_heading", "No column is headed %q. Line %d has these columns: %s.", column, line, cells)
	case len(used) == 1:
		l.column = used[0]
	default:
		line, cells := describeColumns(l.sample)
		return l, refuse("no_code_heading", `The file has several columns and none is headed "code". Name the column to use, by heading or number. Line %d has these columns: %s.`, line, cells)
	}
	for i, r := range l.sample[:min(len(l.sample), leadingRows)] {
		if cell := r.cell(l.column); vagueHeading.MatchString(fold(cell)) {
			return l.under(i), nil
		} else if plainCode.MatchString(cell) {
			break
		}
	}
	return l, nil
}

// under returns the layout whose heading is a row of the sample.
func (l layout) under(at int) layout {
	l.heading, l.headingLine, l.sample = l.sample[at], l.sample[at].line, l.sample[at+1:]
	return l
}

// describeColumns quotes the first of the fullest leading rows, which is the heading if the file has one.
func describeColumns(sample []row) (line int, described string) {
	const shown = 8
	var columns []string
	fullest := slices.MaxFunc(sample[:min(len(sample), leadingRows)], func(a, b row) int { return a.filled() - b.filled() })
	for i, cell := range fullest.cells {
		if cell != "" {
			columns = append(columns, fmt.Sprintf("%d %.30q", i+1, cell))
		}
	}
	if len(columns) > shown {
		columns = append(columns[:shown], "and more")
	}
	return fullest.line, strings.Join(columns, ", ")
}

// split picks the separator that divides the most rows, or the comma if none does. A row that it leaves with a stray
// quotation mark counts half, since the separator may have been inside a quotation.
func split(head []byte) (best layout) {
	most := 0
	for _, separator := range separators {
		l, score := layout{separator: separator}, 0
		for row, err := range rows(bytes.NewReader(head), separator) {
			if err != nil || len(l.sample) == sampleRows {
				break
			}
			l.sample = append(l.sample, row)
			if len(row.cells) > 1 && row.strayQuote {
				score++
			} else if len(row.cells) > 1 {
				score += 2
			}
		}
		if score > most || most == 0 && separator == ',' {
			best, most = l, score
		}
	}
	return best
}

// findHeading returns the last leading row with cells that match, and those cells' columns. A lone cell above a
// wide table is its title, even if it reads "Discount codes".
func findHeading(sample []row, matches func(r row, column int) bool) (at int, columns []int) {
	wide := len(usedColumns(sample)) > 1
	for i, r := range sample[:min(len(sample), leadingRows)] {
		var found []int
		for column, cell := range r.cells {
			if cell != "" && matches(r, column) {
				found = append(found, column)
			}
		}
		// Beside "code", a column headed "coupon" is the offer's name.
		if plain := slices.DeleteFunc(slices.Clone(found), func(c int) bool { return fold(r.cells[c]) != "code" }); len(plain) > 0 {
			found = plain
		}
		if len(found) > 0 && (r.filled() > 1 || !wide) {
			at, columns = i, found
		}
		if len(columns) > 0 && r.filled() > 1 || !wide && slices.ContainsFunc(r.cells, plainCode.MatchString) {
			break // what follows is data, even a code that is spelled COUPON
		}
	}
	return at, columns
}

// usedColumns lists the columns that are filled in at least half of the rows, by more than a list's number or bullet.
func usedColumns(sample []row) (used []int) {
	var counts []int
	for _, r := range sample {
		counts = append(counts, make([]int, max(0, len(r.cells)-len(counts)))...)
		for i, cell := range r.cells {
			if cell != "" && !isListMarker(cell) {
				counts[i]++
			}
		}
	}
	for i, count := range counts {
		if 2*count >= len(sample) {
			used = append(used, i)
		}
	}
	return used
}
