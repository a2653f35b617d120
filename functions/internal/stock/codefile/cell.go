package codefile

import (
	"regexp"
	"strconv"
	"strings"
)

// markers are the numbers and bullets of a list. Those that could also start a code count only before a space.
const (
	sureMarkers   = `[(（]?[0-9０-９]{1,6}[)）、]|[①-⑳•·●▪◦]`
	spacedMarkers = `[0-9０-９]{1,6}[.:．：]|[-*+–—]`
)

var (
	listMarker = regexp.MustCompile(`^(?:` + sureMarkers + `|(?:` + spacedMarkers + `)[\s\p{Zs}])[\s\p{Zs}]*`)
	onlyMarker = regexp.MustCompile(`^(?:` + sureMarkers + `|` + spacedMarkers + `)$`)
	// closeNumber is a list's number only where the numbers count up, since 10.OFF can be a code.
	closeNumber = regexp.MustCompile(`^(\d{1,6})[.:．： ]\s*(\S.*)$`)
	// label is the start of a line such as "Code: AB12CD", if its words are a heading of codes.
	label = regexp.MustCompile(`^([\pL ]+?)(?: ?#?\d{1,6})?(?: ?:[\s\p{Zs}]+|：[\s\p{Zs}]*)(\S.*)$`)
	// quotation includes ="0042", with which a file tells a spreadsheet that digits are text.
	quotation = regexp.MustCompile("^(?:=?\"(.*)\"|'(.*)'|`(.*)`|[“„”](.*)[”“]|[‘’](.*)’|「(.*)」|«(.*)»)$")
)

func isListMarker(cell string) bool { return onlyMarker.MatchString(cell) }

// countsUp reports whether the cells, after any titles, are numbered 1, 2, 3 and so on.
func countsUp(cells []string) bool {
	n := 0
	for _, cell := range cells {
		match := closeNumber.FindStringSubmatch(cell)
		if match != nil && match[1] == strconv.Itoa(n+1) && !digits.MatchString(match[2]) {
			n++
		}
	}
	return n > 1 && 2*n > len(cells)
}

// bare returns a cell without what people put around a code: a list's marker, a label, quotation marks and a full stop.
func bare(cell string, numbered bool) string {
	if marker := listMarker.FindString(cell); marker != "" {
		cell = cell[len(marker):]
	} else if numbered {
		cell = closeNumber.ReplaceAllString(cell, "$2")
	}
	if match := label.FindStringSubmatch(cell); match != nil && codeHeading.MatchString(fold(match[1])) {
		cell = match[2]
	}
	cell = strings.TrimRight(cell, "。、，；")
	if match := quotation.FindStringSubmatch(cell); match != nil {
		cell = strings.Join(match[1:], "")
	}
	// An apostrophe in front is how people tell a spreadsheet that digits are text.
	return strings.TrimFunc(strings.TrimPrefix(cell, "'"), invisible)
}
