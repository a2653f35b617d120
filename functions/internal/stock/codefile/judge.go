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

// judge tells the codes of one file from what only looks like one.
type judge struct {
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

func newJudge(l layout) *judge {
	j := &judge{layout: l, usage: findUsage(l.heading), seen: map[[16]byte]int32{}}
	sample := slices.DeleteFunc(slices.Clone(l.sample), func(r row) bool { return r.cell(l.column) == "" || missing.MatchString(r.cell(l.column)) })
	cells := make([]string, len(sample))
	for i, r := range sample {
		cells[i] = r.cell(l.column)
	}
	j.numbered = countsUp(cells)
	for i, cell := range cells {
		cells[i] = bare(cell, j.numbered)
	}
	if l.headingLine == 0 {
		if titles := countTitles(cells); titles > 0 {
			j.firstCode, cells = sample[titles].line, cells[titles:]
		}
	}
	j.width, j.plainLengths = numberWidth(cells), plainLengths(cells)
	return j
}

func (j *judge) entry(r row) Entry {
	code := bare(r.cell(j.column), j.numbered)
	if fault := j.fault(r, code); fault != "" {
		return Entry{Line: r.line, Problem: fault}
	}
	digest := sha256.Sum256([]byte(coupon.Fold(code)))
	key := [16]byte(digest[:])
	if first, ok := j.seen[key]; ok {
		return Entry{Line: r.line, Problem: fmt.Sprintf("%q repeats line %d.", code, first)}
	}
	j.seen[key] = int32(r.line)
	return Entry{Line: r.line, Code: code}
}

func (j *judge) fault(r row, code string) string {
	const alone = "If it is right, import it in a file of its own."
	switch folded := fold(code); {
	case code == "":
		return fmt.Sprintf("There is no code in column %d.", j.column+1)
	case missing.MatchString(code):
		return fmt.Sprintf("%.60q is what a spreadsheet or database writes where it has no code.", code)
	case r.line < j.firstCode:
		return fmt.Sprintf(`%.60q looks like a title. If it is a code, add the heading "code" above it.`, code)
	case codeHeading.MatchString(folded) || code == j.heading.cell(j.column) || totalsRow.MatchString(code):
		return fmt.Sprintf("%.60q looks like a heading or a total.", code)
	case scientific.MatchString(code) || decimal.MatchString(code):
		return fmt.Sprintf("%.60q is a code that a spreadsheet rewrote as a number. Import the original file, or format the column as text.", code)
	case date.MatchString(code):
		return fmt.Sprintf("%.60q is a date, perhaps a code that a spreadsheet rewrote. Import the original file, or format the column as text.", code)
	case len(code) < j.width && digits.MatchString(code) && code[0] != '0':
		return fmt.Sprintf("%.60q is shorter than the other codes, as if a spreadsheet dropped its leading zeros. %s", code, alone)
	case !pool.Valid(code) || strings.ContainsRune(code, unicode.ReplacementChar):
		return fmt.Sprintf("%.60q cannot be used: a code is one line of readable text, of %d bytes at most.", code, coupon.MaxCodeBytes)
	case folded == "":
		return fmt.Sprintf("%.60q has no letter or digit.", code)
	case code[0] == '=':
		return fmt.Sprintf("%.60q is a formula. Save the values instead.", code)
	case strings.ContainsAny(code, `"“”„＂「」`) || strings.Trim(code, "'‘’`") != code:
		return fmt.Sprintf("%.60q has a stray quotation mark.", code)
	case hasSeveral(code) || j.list && r.filled() > 1:
		return "The line has more than a code on it."
	case j.shifted(r):
		return "The line has more cells than the heading, so its code may be in another column. Put a cell that has a comma in quotation marks."
	case j.plainLengths != nil && isWordy(code) && !j.plainLengths[codeLength(code)]:
		return fmt.Sprintf("%.60q looks like a remark, or a code with one. %s", code, alone)
	}
	if why := j.usage.refusal(r); why != "" {
		return fmt.Sprintf("%.60q would be refused by the shop: %s.", code, why)
	}
	return ""
}

// shifted reports whether a row goes on past the heading, as it does when a cell before the code has a separator.
func (j *judge) shifted(r row) bool {
	columns := len(j.heading.cells)
	return j.column > 0 && j.heading.filled() > 1 && len(r.cells) > columns && row{cells: r.cells[columns:]}.filled() > 0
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
