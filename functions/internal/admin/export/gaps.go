package export

import (
	"context"
	"errors"
	"slices"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// gapMark starts the tier of a row that stands for a record which cannot be read. The row's other cells are empty, so
// that no program takes it for a code or a contact.
const gapMark = "DAMAGED RECORD "

// gapRows returns a row for each gap, so that the file itself says that it is not whole.
func (s *sheet) gapRows() (rows [][]string) {
	tier := slices.IndexFunc(s.columns, func(column Column) bool { return column.Name == "tier" })
	for _, gap := range s.gaps {
		row := make([]string, len(s.columns))
		row[tier] = gapMark + gap.Name
		rows = append(rows, row)
	}
	return rows
}

// gather is store.Gather that leaves a zero value where a record is damaged, and notes the gap.
func gather[T any](out *sheet, n int, read func(i int) (T, error)) ([]T, error) {
	gaps := make([]*store.Damage, n)
	values, err := store.Gather(n, func(i int) (zero T, _ error) {
		value, err := read(i)
		if gaps[i], _ = errors.AsType[*store.Damage](err); gaps[i] != nil {
			return zero, nil
		}
		return value, err
	})
	for _, gap := range gaps {
		if gap != nil {
			out.gaps = append(out.gaps, *gap)
		}
	}
	return values, err
}

// listed returns the coupon of an entry in a campaign's list. One that is missing is a gap too.
func (s Service) listed(ctx context.Context, entry coupon.Entry) (coupon.Coupon, error) {
	c, err := s.Coupons.Find(ctx, entry.Code)
	if problem.CodeOf(err) == problem.NotFound {
		err = store.DamageAt(coupon.Key(entry.Code))
	}
	return c, err
}
