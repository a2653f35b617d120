package stats

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"playoff/functions/internal/store"
)

// maxSources bounds what visitors, who choose the source, can add to a report. Later ones count as "other".
const maxSources = 50

var notSourceText = regexp.MustCompile(`[^\pL\pN_.]+`)

// CleanSource reduces a link's source to at most 32 lower-case letters, digits and separators.
func CleanSource(text string) string {
	if text == "" {
		return ""
	}
	runes := []rune(strings.Trim(notSourceText.ReplaceAllString(strings.ToLower(text), "-"), "-"))
	return string(runes[:min(len(runes), 32)])
}

// admit returns the name under which a source is counted.
func (r *Recorder) admit(ctx context.Context, campaign, source string) (string, error) {
	key := store.Key{PK: "sources#" + campaign, SK: source}
	r.mu.Lock()
	name, known := r.sources[key]
	r.mu.Unlock()
	if known || source == "" {
		return name, nil
	}
	admitted, err := r.store.List(ctx, store.Query{PK: key.PK, Limit: 2 * maxSources})
	if err != nil {
		return "", err
	}
	name = "other"
	if slices.ContainsFunc(admitted, func(record store.Record) bool { return record.SK == source }) {
		name = source
	}
	if name != source && len(admitted) < maxSources {
		name = source
		if err := r.store.Commit(ctx, store.Create(key, true)); err != nil && !errors.Is(err, store.ErrConflict) {
			return "", err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.sources) >= maxBuffered {
		clear(r.sources)
	}
	r.sources[key] = name
	return name, nil
}
