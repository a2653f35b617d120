package lead

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
)

// Format 1 kept one record for a contact in each campaign, at lead#ID / CAMPAIGN. Its ids could join two people or
// split one, so a record found there counts only if the contact inside it is the person's own.
const format1Prefix = "lead#"

var format1Tag = regexp.MustCompile(`\+[^@]*@`)

func format1Key(id, campaign string) store.Key {
	return store.Key{PK: format1Prefix + id, SK: campaign}
}

// format1Email is an address as format 1 stored it.
func format1Email(typed string) string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed)))
}

// format1IDs are the ids that format 1 gave to the person's spellings.
func (p person) format1IDs() (ids []string) {
	for _, spelling := range p.spellings {
		if strings.Contains(spelling, "@") {
			spelling = format1Tag.ReplaceAllString(spelling, "@")
		} else {
			digits := strings.TrimLeft(spelling, "+0")
			spelling = digits[max(0, len(digits)-10):]
		}
		ids = append(ids, player.Digest(spelling))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// storedID is the id of a contact that format 1 stored in a campaign of the given country. It is empty for digits that
// are no number there, such as a visitor's number without its country code. Those stay where format 1 put them.
func storedID(c Contact, country string) string {
	p := c.identify(country)
	if c.Phone != "" && p.fault != nil {
		return ""
	}
	return p.id
}

// gave reports whether a contact that format 1 stored is this person's.
func (p person) gave(c Contact, country string) bool {
	if id := storedID(c, country); id != "" {
		return id == p.id
	}
	return slices.Contains(p.spellings, c.Phone)
}

// format1Records returns the person's records in one campaign that have not been moved.
func (p person) format1Records(ctx context.Context, s store.Store, campaign, country string) ([]store.Doc[Record], error) {
	ids := p.format1IDs()
	docs, err := store.Gather(len(ids), func(i int) (store.Doc[Record], error) {
		return store.Load[Record](ctx, s, format1Key(ids[i], campaign))
	})
	docs = slices.DeleteFunc(docs, func(doc store.Doc[Record]) bool { return !doc.Exists() || !p.gave(doc.Value.Contact, country) })
	if err != nil || len(docs) == 0 {
		return nil, err
	}
	if erased, err := awaitsErasure(ctx, s, p.id); erased || err != nil {
		return nil, err
	}
	return docs, nil
}

// erasuresPK lists the ids erased during a migration. Format 1 may hold such a person under a spelling that cannot be
// guessed. That record is hidden from then on, and deleted when the migration reaches it.
const erasuresPK = "erasures"

func erasureKey(id string) store.Key { return store.Key{PK: erasuresPK, SK: id} }

func awaitsErasure(ctx context.Context, s store.Store, id string) (bool, error) {
	if id == "" {
		return false, nil
	}
	record, err := s.Get(ctx, erasureKey(id))
	return record.Version != 0, err
}
