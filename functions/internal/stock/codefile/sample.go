package codefile

import (
	"slices"
	"strings"
	"unicode"

	"playoff/functions/internal/coupon"
)

// The first cells of a file show what its codes look like, and so which cells are something else.

func containing(class func(rune) bool) func(string) bool {
	return func(cell string) bool { return strings.ContainsFunc(cell, class) }
}

// countTitles is how many of the first cells are written unlike all that follow: with spaces, small letters or
// another script, or as a plain word.
func countTitles(cells []string) (titles int) {
	foreign := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) && r != 'İ' }
	for _, has := range []func(string) bool{containing(unicode.IsSpace), containing(unicode.IsLower), containing(foreign)} {
		n := slices.IndexFunc(cells, func(cell string) bool { return !has(cell) })
		if n > titles && n <= leadingRows && !slices.ContainsFunc(cells[n:], has) && !slices.ContainsFunc(cells[:n], plainCode.MatchString) {
			titles = n
		}
	}
	if titles+1 < len(cells) && isHeadingWord(cells[titles], cells[titles+1:]) {
		titles++
	}
	return titles
}

// isHeadingWord reports whether a cell has no digit and not the length of any of the codes, while those either all
// have digits or are many and all of one length.
func isHeadingWord(cell string, codes []string) bool {
	hasDigit, found := containing(unicode.IsDigit), lengths(codes)
	if hasDigit(cell) || found[codeLength(cell)] {
		return false
	}
	return len(found) == 1 && len(codes) >= 3 || !slices.ContainsFunc(codes, func(code string) bool { return !hasDigit(code) })
}

func codeLength(code string) int { return len([]rune(coupon.Normalize(code))) }

func lengths(codes []string) map[int]bool {
	found := map[int]bool{}
	for _, code := range codes {
		found[codeLength(code)] = true
	}
	return found
}

// isWordy reports whether a cell has spaces or Chinese, as a remark has and most codes have not.
var isWordy = containing(func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Han, r) })

// plainLengths returns the lengths of the cells that are not wordy, or nil unless those are the majority.
func plainLengths(cells []string) map[int]bool {
	if plain := slices.DeleteFunc(slices.Clone(cells), isWordy); 2*len(plain) > len(cells) {
		return lengths(plain)
	}
	return nil
}

// numberWidth is the length of most of the cells, if all are numbers and none has kept a zero in front.
func numberWidth(cells []string) (width int) {
	longest := 0
	for _, cell := range cells {
		if !digits.MatchString(cell) || cell[0] == '0' {
			return 0
		}
		if len(cell) > width {
			width, longest = len(cell), 0
		}
		if len(cell) == width {
			longest++
		}
	}
	if 2*longest <= len(cells) {
		return 0
	}
	return width
}
