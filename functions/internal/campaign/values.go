package campaign

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"playoff/functions/internal/prize"
)

const day = 24 * time.Hour

var (
	idText      = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)
	colorText   = regexp.MustCompile(`^#[0-9A-Fa-f]{6}$`)
	pictureText = regexp.MustCompile(`^[0-9a-f]{64}$`)
	// An origin goes into a header, so it is held to what a browser itself would send.
	originText = regexp.MustCompile(`^https?://[a-z0-9.-]{1,253}(:\d{1,5})?$`)
	daysText   = regexp.MustCompile(`^(\d{1,4})d(.*)$`)
)

// Each reader below returns the zero value for an absent field, and reports a bad one.

func (r *report) require(path, text string) {
	if text == "" {
		r.add(path, "required")
	}
}

func (r *report) match(path, text string, pattern *regexp.Regexp, code string) {
	if text != "" && !pattern.MatchString(text) {
		r.add(path, code)
	}
}

func (r *report) oneOf(path, text string, choices ...string) {
	if text != "" && !slices.Contains(choices, text) {
		r.add(path, "not_one_of", strings.Join(choices, ", "))
	}
}

func (r *report) length(path, text string, most int) {
	if utf8.RuneCountInString(text) > most {
		r.add(path, "too_long", most)
	}
}

func (r *report) url(path, text string) {
	address, err := url.Parse(text)
	if text != "" && (err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http") {
		r.add(path, "not_url")
	}
	r.length(path, text, 1000)
}

func (r *report) count(path string, n *int, fallback, least, most int64) int64 {
	if n == nil {
		return fallback
	}
	if int64(*n) < least || int64(*n) > most {
		r.add(path, "out_of_range", least, most)
	}
	return int64(*n)
}

func (r *report) decimal(path string, text Decimal, places int, least, most int64) int64 {
	if text == "" {
		return 0
	}
	_, fraction, _ := strings.Cut(string(text), ".")
	n, ok := prize.Scale(string(text), places)
	switch {
	// Much of the world writes a thousand as 1.000, so three spare zeros are not taken for decimals.
	case len(strings.TrimRight(fraction, "0")) > places, len(fraction) == 3 && places < 3:
		r.add(path, "too_precise", places)
	case !ok || n < least || n > most:
		r.add(path, "out_of_range", prize.Format(least, places), prize.Format(most, places))
	}
	return n
}

func (r *report) percent(path string, text Decimal, leastBP int64) int64 {
	return r.decimal(path, text, 2, leastBP, prize.Whole)
}

// duration reads whole milliseconds. A day is 24 hours.
func (r *report) duration(path, text string, fallback, least, most time.Duration) int64 {
	if text == "" {
		return fallback.Milliseconds()
	}
	d, ok := parseDuration(text)
	switch {
	case !ok && inMonths(text):
		r.add(path, "not_months", quote(text))
	case !ok:
		r.add(path, "not_duration", quote(text))
	case d < least || d > most:
		r.add(path, "out_of_range", Span(least.Milliseconds()), Span(most.Milliseconds()))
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
	}{{day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}} {
		if d > 0 && d%unit.size == 0 {
			return strconv.FormatInt(int64(d/unit.size), 10) + unit.name
		}
	}
	return d.String()
}

// instant reads a time in the zone, unless it has its own offset. A bare date is the start of the day daysOn later.
func (r *report) instant(path, text string, zone *time.Location, daysOn int) time.Time {
	t, ok := parseInstant(text, zone, daysOn)
	if text != "" && !ok {
		r.add(path, "not_date", quote(text))
	}
	return t
}

func parseInstant(text string, zone *time.Location, daysOn int) (time.Time, bool) {
	if date, err := time.Parse("2006-1-2", text); err == nil && date.Year() > 1 && date.Year() < 9999 {
		return startOfDay(date.AddDate(0, 0, daysOn), zone).UTC(), true
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), zone)
		if err == nil && t.Year() > 1 && t.Year() < 9999 {
			return t.UTC(), true
		}
	}
	return time.Time{}, false
}

// startOfDay is the first instant of date's calendar day in the zone, even where the clocks skip midnight.
func startOfDay(date time.Time, zone *time.Location) time.Time {
	t := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if t.Day() != date.Day() {
		_, t = t.ZoneBounds()
	}
	return t
}
