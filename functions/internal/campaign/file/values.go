package file

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"playoff/functions/internal/prize"
)

// Day is 24 hours, whatever the clocks do.
const Day = 24 * time.Hour

// Decimal is a number kept as its text, so that it never passes through a float.
type Decimal = json.Number

var daysText = regexp.MustCompile(`^(\d{1,4})d(.*)$`)

// Require refuses an empty value.
func (r *Report) Require(path, text string) {
	if text == "" {
		r.Add(path, "required")
	}
}

// Match refuses, with the given code, a value that does not fit the pattern. Like the checks below, it lets an
// empty value pass.
func (r *Report) Match(path, text string, pattern *regexp.Regexp, code string) {
	if text != "" && !pattern.MatchString(text) {
		r.Add(path, code)
	}
}

// OneOf refuses a value that is none of the choices.
func (r *Report) OneOf(path, text string, choices ...string) {
	if text != "" && !slices.Contains(choices, text) {
		r.Add(path, "not_one_of", strings.Join(choices, ", "))
	}
}

// MaxLength refuses a text of too many characters.
func (r *Report) MaxLength(path, text string, most int) {
	if utf8.RuneCountInString(text) > most {
		r.Add(path, "too_long", most)
	}
}

// URL refuses anything but a web address.
func (r *Report) URL(path, text string) {
	address, err := url.Parse(text)
	if text != "" && (err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http") {
		r.Add(path, "not_url")
	}
	r.MaxLength(path, text, 1000)
}

// Count reads a whole number within a range, or gives the fallback when there is none.
func (r *Report) Count(path string, n *int, fallback, least, most int64) int64 {
	if n == nil {
		return fallback
	}
	if int64(*n) < least || int64(*n) > most {
		r.Add(path, "out_of_range", least, most)
	}
	return int64(*n)
}

// Decimal reads a number in units of its last decimal place: 12.5 with two places is 1250.
func (r *Report) Decimal(path string, text Decimal, places int, least, most int64) int64 {
	if text == "" {
		return 0
	}
	_, fraction, _ := strings.Cut(string(text), ".")
	n, ok := prize.Scale(string(text), places)
	switch {
	// Much of the world writes a thousand as 1.000, so three spare zeros are not taken for decimals.
	case len(strings.TrimRight(fraction, "0")) > places, len(fraction) == 3 && places < 3:
		r.Add(path, "too_precise", places)
	case !ok || n < least || n > most:
		r.Add(path, "out_of_range", prize.Format(least, places), prize.Format(most, places))
	}
	return n
}

// Percent reads a percentage in basis points: 12.5 is 1250.
func (r *Report) Percent(path string, text Decimal, leastBP int64) int64 {
	return r.Decimal(path, text, 2, leastBP, prize.Whole)
}

// Duration reads whole milliseconds.
func (r *Report) Duration(path, text string, fallback, least, most time.Duration) int64 {
	if text == "" {
		return fallback.Milliseconds()
	}
	d, ok := parseDuration(text)
	switch {
	case !ok && inMonths(text):
		r.Add(path, "not_months", Quote(text))
	case !ok:
		r.Add(path, "not_duration", Quote(text))
	case d < least || d > most:
		r.Add(path, "out_of_range", Span(least.Milliseconds()), Span(most.Milliseconds()))
	}
	return d.Milliseconds()
}

func parseDuration(text string) (time.Duration, bool) {
	spelled := strings.ReplaceAll(text, " ", "")
	if match := daysText.FindStringSubmatch(spelled); match != nil {
		days, _ := strconv.Atoi(match[1])
		spelled = strconv.Itoa(days*24) + "h" + match[2]
	}
	d, err := time.ParseDuration(spelled)
	return d, err == nil && d%time.Millisecond == 0
}

// ParseDuration reads a length of time as a campaign file may give it, such as 7d or "90 minutes".
func ParseDuration(text string) (time.Duration, bool) { return parseDuration(cleanDuration(text)) }

// Span writes milliseconds as a campaign file would.
func Span(ms int64) string {
	d := time.Duration(ms) * time.Millisecond
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{Day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}} {
		if d > 0 && d%unit.size == 0 {
			return strconv.FormatInt(int64(d/unit.size), 10) + unit.name
		}
	}
	return d.String()
}

// Instant reads a time in the zone, unless it has its own offset. A bare date is the start of the day daysOn later.
func (r *Report) Instant(path, text string, zone *time.Location, daysOn int) time.Time {
	t, ok := parseInstant(text, zone, daysOn)
	if text != "" && !ok {
		r.Add(path, "not_date", Quote(text))
	}
	return t
}

func parseInstant(text string, zone *time.Location, daysOn int) (time.Time, bool) {
	if date, err := time.Parse("2006-1-2", text); err == nil && date.Year() > 1 && date.Year() < 9999 {
		return StartOfDay(date.AddDate(0, 0, daysOn), zone).UTC(), true
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), zone)
		if err == nil && t.Year() > 1 && t.Year() < 9999 {
			return t.UTC(), true
		}
	}
	return time.Time{}, false
}

// StartOfDay is the first instant of date's calendar day in the zone, even where the clocks skip midnight.
func StartOfDay(date time.Time, zone *time.Location) time.Time {
	t := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if t.Day() != date.Day() {
		_, t = t.ZoneBounds()
	}
	return t
}
