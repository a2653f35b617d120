package codefile

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/stock/pool"
)

var (
	scientific = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$|^-?\d[.,]\d+[Ee][-+]\d+$`)
	decimal    = regexp.MustCompile(`^\d+[.,]0+$|^\d{1,3}([.,]\d{3})+$`)
	digits     = regexp.MustCompile(`^\d+$`)
	date       = regexp.MustCompile(`^((19|20)\d\d([-/]\d\d?){2}|\d\d?/\d\d?/(19|20)?\d\d)([ T]\d\d?:.*)?$|^\d\d?月\d\d?日$` +
		`|^\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(-\d\d)?$`)
	totalsRow = regexp.MustCompile(`(?i)^(total|sum|count)(\s*:|\s+\d|$)|^(合计|总计)`)
	// missing matches what spreadsheets, in their main languages, and databases write where they have no value.
	missing = regexp.MustCompile(`(?i)^(#(n/[abd]|nv|[¡¿]?(ref|value|valor|valeur|valore|wert|bezug|div/0|name|nom|nombre|num|zahl|null|spill|calc|field|error|blocked|unknown|busy|connect)[!?]|getting_data)` +
		`|err:\d+|[(<\[]?(null|nil|none|nan|n/?a|undefined|blank|empty|true|false|tbd|object object|空白?|无)[)>\]]?|\\N)$`)
	// word matches a code of letters and digits that is too long to be one group of a code.
	word = regexp.MustCompile(`^[A-Za-z0-9-]{6,}$`)
)

// validator tells the codes of one file from what only looks like one.
type validator struct {
	layout
	usage usage
	// numbered says that the codes are a numbered list.
	numbered bool
	// firstCode is the line before which rows are titles, in a file with no known heading.
	firstCode int
	// width is how many digits the codes have, where a spreadsheet seems to have taken them for numbers.
	width int
	// plainLengths are the lengths of the codes, where those are single words.
	plainLengths map[int]bool
	// seen has each code's first line, by a digest that takes half the memory of the code.
	seen map[[16]byte]int32
}

func newValidator(l layout) *validator {
	v := &validator{layout: l, usage: findUsage(l.heading), seen: map[[16]byte]int32{}}
	sample := slices.DeleteFunc(slices.Clone(l.sample), func(r row) bool { return r.cell(l.column) == "" || missing.MatchString(r.cell(l.column)) })
	cells := make([]string, len(sample))
	for i, r := range sample {
		cells[i] = r.cell(l.column)
	}
	v.numbered = countsUp(cells)
	for i, cell := range cells {
		cells[i] = bare(cell, v.numbered)
	}
	if l.headingLine == 0 {
		if titles := countTitles(cells); titles > 0 {
			v.firstCode, cells = sample[titles].line, cells[titles:]
		}
	}
	v.width, v.plainLengths = numberWidth(cells), plainLengths(cells)
	return v
}

func (v *validator) entry(r row) Entry {
	code := bare(r.cell(v.column), v.numbered)
	if skipped := v.fault(r, code); skipped.Problem != "" {
		return skipped
	}
	digest := sha256.Sum256([]byte(coupon.Fold(code)))
	key := [16]byte(digest[:])
	if first, ok := v.seen[key]; ok {
		return r.skip("repeated_code", "%q repeats line %d.", code, first)
	}
	v.seen[key] = int32(r.line)
	return Entry{Line: r.line, Code: code}
}

// skip returns the entry of a row that is not imported.
func (r row) skip(cause, format string, args ...any) Entry {
	skipped := Entry{Line: r.line, Problem: fmt.Sprintf(format, args...), Cause: cause}
	for _, arg := range args {
		skipped.Values = append(skipped.Values, fmt.Sprintf("%.60s", fmt.Sprint(arg)))
	}
	return skipped
}

// fault says why a row is not imported, or returns an empty entry.
func (v *validator) fault(r row, code string) Entry {
	const alone = "If it is right, import it in a file of its own."
	switch folded := fold(code); {
	case code == "":
		return r.skip("empty_cell", "There is no code in column %d.", v.column+1)
	case missing.MatchString(code):
		return r.skip("placeholder_cell", "%.60q is what a spreadsheet or database writes where it has no code.", code)
	case r.line < v.firstCode:
		return r.skip("title_cell", `%.60q looks like a title. If it is a code, add the heading "code" above it.`, code)
	case codeHeading.MatchString(folded) || code == v.heading.cell(v.column) || totalsRow.MatchString(code):
		return r.skip("heading_cell", "%.60q looks like a heading or a total.", code)
	case scientific.MatchString(code) || decimal.MatchString(code):
		return r.skip("rewritten_number", "%.60q is a code that a spreadsheet rewrote as a number. Import the original file, or format the column as text.", code)
	case date.MatchString(code):
		return r.skip("rewritten_date", "%.60q is a date, perhaps a code that a spreadsheet rewrote. Import the original file, or format the column as text.", code)
	case len(code) < v.width && digits.MatchString(code) && code[0] != '0':
		return r.skip("lost_zeros", "%.60q is shorter than the other codes, as if a spreadsheet dropped its leading zeros. "+alone, code)
	case !pool.Valid(code) || strings.ContainsRune(code, unicode.ReplacementChar):
		return r.skip("unreadable_code", "%.60q cannot be used: a code is one line of readable text, of %d bytes at most.", code, coupon.MaxCodeBytes)
	case folded == "":
		return r.skip("no_letter", "%.60q has no letter or digit.", code)
	case code[0] == '=':
		return r.skip("formula", "%.60q is a formula. Save the values instead.", code)
	case strings.ContainsAny(code, `"“”„＂「」`) || strings.Trim(code, "'‘’`") != code:
		return r.skip("stray_quote", "%.60q has a stray quotation mark.", code)
	case hasSeveral(code) || v.list && r.filled() > 1:
		return r.skip("several_codes", "The line has more than a code on it.")
	case v.shifted(r):
		return r.skip("shifted_cells", "The line has more cells than the heading, so its code may be in another column. Put a cell that has a comma in quotation marks.")
	case v.plainLengths != nil && isWordy(code) && !v.plainLengths[codeLength(code)]:
		return r.skip("remark_cell", "%.60q looks like a remark, or a code with one. "+alone, code)
	}
	return v.usage.fault(r, code)
}

// shifted reports whether a row goes on past the heading, as it does when a cell before the code has a separator.
func (v *validator) shifted(r row) bool {
	columns := len(v.heading.cells)
	return v.column > 0 && v.heading.filled() > 1 && len(r.cells) > columns && row{cells: r.cells[columns:]}.filled() > 0
}

// hasSeveral reports whether a cell has a separator, or two codes with spaces or a slash between them.
func hasSeveral(cell string) bool {
	if strings.ContainsAny(cell, string(separators)+"、") {
		return true
	}
	codes := 0
	for field := range strings.FieldsFuncSeq(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '/' }) {
		if field != cell && word.MatchString(field) && plainCode.MatchString(field) && !digits.MatchString(field) {
			codes++
		}
	}
	return codes > 1
}
