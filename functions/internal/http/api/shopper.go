package api

import (
	"context"
	"errors"

	"playoff/functions/internal/claim"
	"playoff/functions/internal/play"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/shared/engine"
)

const (
	// CacheBriefly suits what changes when a campaign is edited or sells out. Starts and claims always see the truth.
	CacheBriefly = "public, max-age=5, stale-if-error=600"
	// CacheForEver suits what is named by its content.
	CacheForEver = "public, max-age=31536000, immutable"
	// maxLogBody holds the longest log that the engine accepts.
	maxLogBody = 512 << 10
)

type cacheable[T any] struct {
	CacheControl string `header:"Cache-Control"`
	Body         T
}

type campaignPath struct {
	ID string `path:"id"`
}

type resultRequest struct {
	Ticket string        `json:"ticket"`
	Moves  []engine.Move `json:"moves" maxItems:"10000"`
}

type viewRequest struct {
	Token string `json:"token" maxLength:"2048"`
}

func (s *Server) routeShopper() {
	register(s, route{ID: "list-public-campaigns", At: "GET /campaigns", Summary: "The campaigns marked `listed`"}, s.listPublic)

	register(s, route{ID: "get-public-campaign", At: "GET /campaigns/{id}", Summary: "A campaign's public part"},
		func(ctx context.Context, in *campaignPath) (*cacheable[PublicCampaign], error) {
			public, err := s.Public(ctx, in.ID)
			return &cacheable[PublicCampaign]{CacheBriefly, public}, err
		})

	handle(s, route{ID: "start-play", At: "POST /campaigns/{id}/plays", Summary: "Count an attempt and deal a board"},
		func(ctx context.Context, in *struct {
			ID   string `path:"id"`
			Body *play.StartRequest
		}) (play.Started, error) {
			return s.Plays.Start(ctx, in.ID, orZero(in.Body), callOf(ctx).address)
		})

	handle(s, route{ID: "finish-play", At: "POST /results", Summary: "Replay a log and sign the result", MaxBody: maxLogBody, Shape: &logShape, SelfChecked: true},
		func(ctx context.Context, in *body[resultRequest]) (play.Finished, error) {
			if in.Body.Ticket == "" {
				return play.Finished{}, problem.New(problem.InvalidRequest, "ticket is required.")
			}
			return s.Plays.Finish(ctx, in.Body.Ticket, in.Body.Moves, callOf(ctx).arrived)
		})

	handle(s, route{ID: "claim-coupon", At: "POST /coupons", Summary: "Take the coupon that a result has earned", MaxBody: maxLogBody},
		func(ctx context.Context, in *body[claim.Request]) (claim.Won, error) {
			return s.Claims.Claim(ctx, in.Body, callOf(ctx).address)
		})

	handle(s, route{ID: "view-coupon", At: "POST /coupons/views", Summary: "The coupon behind a coupon token"},
		func(ctx context.Context, in *body[viewRequest]) (claim.Won, error) {
			return s.Claims.View(ctx, in.Body.Token)
		})

	handle(s, route{ID: "get-standing", At: "POST /campaigns/{id}/me", Summary: "A player's coupons, unclaimed prizes and plays left", MaxBody: maxLogBody},
		func(ctx context.Context, in *struct {
			ID   string `path:"id"`
			Body *claim.StandingRequest
		}) (claim.Standing, error) {
			request := orZero(in.Body)
			standing, err := s.Claims.Standing(ctx, in.ID, request)
			if err == nil && request.Ticket != "" {
				standing.Game, err = s.Plays.Resume(ctx, request.Ticket)
			}
			return standing, err
		})

	register(s, route{ID: "get-picture", At: "GET /pictures/{hash}", Summary: "An uploaded picture"}, s.getPicture)
}

func (s *Server) listPublic(ctx context.Context, in *cursorQuery) (*cacheable[list[PublicCampaign]], error) {
	revisions, next, err := s.Catalog.List(ctx, in.Cursor)
	if err != nil {
		return nil, err
	}
	var listed []PublicCampaign
	for _, live := range revisions {
		if live.File.Listed {
			public, err := s.Catalog.Public(ctx, live)
			if errors.Is(err, store.ErrDamaged) {
				continue // the audit names it
			} else if err != nil {
				return nil, err
			}
			listed = append(listed, public)
		}
	}
	return &cacheable[list[PublicCampaign]]{CacheBriefly, page(listed, next)}, nil
}

// orZero reads an optional body.
func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}
