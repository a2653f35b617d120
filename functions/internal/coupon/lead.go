package coupon

import (
	"context"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// LinkLead returns the writes that point a coupon at the record of its winner's contact, or with an empty link at none.
// There are no writes for a coupon that is missing, so that its contact can still be moved or erased.
func (s *Service) LinkLead(ctx context.Context, code, link string) ([]store.Write, error) {
	doc, err := s.load(ctx, code)
	if problem.CodeOf(err) == problem.NotFound {
		return nil, nil
	}
	doc.Value.Lead = link
	return []store.Write{doc.Put()}, err
}
