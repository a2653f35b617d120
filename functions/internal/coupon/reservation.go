package coupon

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"playoff/functions/internal/store"
)

// alias is stored under the folded form of a code that Fold changes, such as İNDİRİM10. It leads to the code's
// record, and keeps any other spelling from being imported as a second code.
type alias struct {
	For string `json:"alias_for"`
}

// Lookup reads the record of a code, however it is spelled: a coupon, a code that waits in a pool, or none.
func Lookup(ctx context.Context, s store.Store, code string) (store.Doc[Coupon], error) {
	for key := range possibleKeys(code) {
		doc, err := store.Load[struct {
			Coupon
			alias
		}](ctx, s, key)
		switch {
		case err != nil:
			return store.Doc[Coupon]{}, err
		case doc.Value.For != "":
			return store.Load[Coupon](ctx, s, Key(doc.Value.For))
		case doc.Exists():
			return store.Doc[Coupon]{Key: key, Version: doc.Version, Value: doc.Value.Coupon}, nil
		}
	}
	return store.Doc[Coupon]{}, nil
}

// possibleKeys lists where a code may be, its own spelling first. The last three are for codes that were stored
// before there were aliases: the code in Turkish capitals, with a dot on every I, and with ß for every SS.
func possibleKeys(code string) iter.Seq[store.Key] {
	return func(yield func(store.Key) bool) {
		keys := []store.Key{Key(code)}
		if !yield(keys[0]) {
			return
		}
		folded := Fold(code)
		for _, spelling := range []string{
			folded, strings.ToUpperSpecial(unicode.TurkishCase, code),
			strings.ReplaceAll(folded, "I", "İ"), strings.ReplaceAll(folded, "SS", "ß"),
		} {
			if key := Key(spelling); !slices.Contains(keys, key) {
				if keys = append(keys, key); !yield(key) {
					return
				}
			}
		}
	}
}

// Reserve returns the writes that set a code aside for a pool, provided that no pool or coupon has it.
func Reserve(code, campaign, tier string) []store.Write {
	writes := []store.Write{store.Create(Key(code), Coupon{Code: code, Campaign: campaign, Tier: tier})}
	if folded := Key(Fold(code)); folded != Key(code) {
		writes = append(writes, store.Create(folded, alias{code}))
	}
	return writes
}

// Release returns the writes that undo Reserve, provided that the code has not been given.
func Release(ctx context.Context, s store.Store, code string) ([]store.Write, error) {
	writes := []store.Write{store.Doc[Coupon]{Key: Key(code), Version: 1}.Delete()}
	if folded := Key(Fold(code)); folded != Key(code) {
		doc, err := store.Load[alias](ctx, s, folded)
		if err != nil {
			return nil, err
		}
		if doc.Value.For == code {
			writes = append(writes, doc.Delete())
		}
	}
	return writes, nil
}
