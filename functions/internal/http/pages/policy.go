package pages

import "strings"

// policy is what a page may use beyond its own origin's files, and who else may frame it.
type policy struct{ scripts, styles, ancestors string }

func (p policy) String() string {
	own := func(others string) string { return strings.TrimSpace("'self' " + others) }
	return "default-src 'self'; script-src " + own(p.scripts) + "; style-src " + own(p.styles) +
		"; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors " + own(p.ancestors)
}
