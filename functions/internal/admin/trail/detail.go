package trail

import (
	"fmt"
	"slices"
)

// These bounds keep a page of changes within what Lambda can send.
const (
	maxDetails    = 60
	maxValueRunes = 120
)

// Detail is one thing that a change did. An edit has the old and the new value of a field, and lacks the one or the
// other where the field was added or removed. Any other action has facts, such as a count, in To.
type Detail struct {
	Field string `json:"field" doc:"A path in the campaign file, such as reward.tiers[gold].stock, or the name of a fact."`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

// Fact is a detail that has no earlier value, such as how many codes were added.
func Fact(name string, value any) Detail { return Detail{Field: name, To: fmt.Sprint(value)} }

// shorten drops the details that say nothing, and keeps the rest within the bounds.
func shorten(details []Detail) []Detail {
	details = slices.DeleteFunc(slices.Clone(details), func(d Detail) bool { return d.From == d.To })
	short := details[:min(len(details), maxDetails)]
	for i, detail := range short {
		from, to := []rune(detail.From), []rune(detail.To)
		same := 0
		for same < min(len(from), len(to)) && from[same] == to[same] {
			same++
		}
		short[i].From, short[i].To = excerpt(from, same), excerpt(to, same)
	}
	if len(details) > maxDetails {
		short = append(short, Fact("more_fields", len(details)-maxDetails))
	}
	return short
}

// excerpt cuts a long text down to the part around one place, which is where it starts to differ from another.
func excerpt(text []rune, around int) string {
	if len(text) <= maxValueRunes {
		return string(text)
	}
	start := max(0, around-maxValueRunes/4)
	end := min(len(text), start+maxValueRunes)
	part := string(text[start:end])
	if start > 0 {
		part = "…" + part
	}
	if end < len(text) {
		part += "…"
	}
	return part
}
