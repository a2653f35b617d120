package api

import (
	"context"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/catalog"
	"playoff/functions/internal/discount"
	"playoff/functions/internal/store"
	"playoff/shared/engine"
)

// PublicCampaign is what anyone may know of a campaign. It leaves out stock figures, budget and the limits on addresses.
type PublicCampaign struct {
	ID               string          `json:"id"`
	Revision         int64           `json:"revision"`
	Title            string          `json:"title"`
	Status           campaign.Status `json:"status" enum:"open,not_started,ended,paused,sold_out"`
	Preview          bool            `json:"preview,omitempty"`
	Language         string          `json:"language,omitempty"`
	Timezone         string          `json:"timezone"`
	StartsAt         time.Time       `json:"starts_at,omitzero" required:"false"`
	EndsAt           time.Time       `json:"ends_at,omitzero" required:"false" doc:"The first instant that is too late."`
	Currency         string          `json:"currency"`
	CurrencyExponent int             `json:"currency_exponent"`
	Levels           []publicStage   `json:"levels"`
	Untimed          *publicStage    `json:"untimed,omitempty"`
	Coupon           campaign.Terms  `json:"coupon"`
	Limits           publicLimits    `json:"limits"`
	Brand            campaign.Brand  `json:"brand"`
	Texts            campaign.Texts  `json:"texts,omitzero" required:"false"`
	Lead             *campaign.Lead  `json:"lead,omitempty"`
	RequireCustomer  bool            `json:"require_customer,omitempty"`
	LoginURL         string          `json:"login_url,omitempty"`
	EmbedOrigins     []string        `json:"embed_origins,omitempty"`
}

type publicLimits struct {
	PlaysPerDay      int64 `json:"plays_per_day"`
	CouponsPerPlayer int64 `json:"coupons_per_player"`
}

type publicStage struct {
	Game      engine.Board     `json:"game" doc:"Face down: the cells give only the shape."`
	Scored    bool             `json:"scored"`
	Tiers     []publicTier     `json:"tiers,omitempty"`
	Countdown *publicCountdown `json:"countdown,omitempty"`
}

type publicTier struct {
	ID       string `json:"id"`
	WithinMS int64  `json:"within_ms,omitempty"`
	MinScore int64  `json:"min_score,omitempty"`
	discount.Prize
	SoldOut bool `json:"sold_out"`
}

type publicCountdown struct {
	ID string `json:"id"`
	campaign.Countdown
	SoldOut bool `json:"sold_out"`
}

// Public returns the public part of a campaign, or why it cannot be shown.
func (s *Server) Public(ctx context.Context, id string) (PublicCampaign, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return PublicCampaign{}, err
	}
	return s.public(ctx, live)
}

// soldOut outwaits a busy store, which finishing a game must not.
func (s *Server) soldOut(ctx context.Context, live catalog.Revision) (func(tier string) bool, error) {
	return store.Retry(ctx, func() (func(string) bool, error) { return s.Catalog.SoldOut(ctx, live) })
}

func (s *Server) public(ctx context.Context, live catalog.Revision) (PublicCampaign, error) {
	soldOut, err := s.soldOut(ctx, live)
	if err != nil {
		return PublicCampaign{}, err
	}
	f := live.File
	public := PublicCampaign{
		ID: f.ID, Revision: live.Number, Title: f.Title, Preview: live.Preview(), Language: f.Language, Timezone: f.Timezone,
		StartsAt: live.Starts, EndsAt: live.Ends, Currency: f.Currency, CurrencyExponent: live.Exponent, Coupon: live.Terms,
		Limits: publicLimits{live.Limits.PlaysPerDay, live.Limits.CouponsPerPlayer}, Brand: f.Brand, Texts: f.Texts,
		Lead: f.Lead, RequireCustomer: f.RequireCustomer, LoginURL: f.LoginURL, EmbedOrigins: f.EmbedOrigins,
	}
	for _, level := range live.Levels {
		public.Levels = append(public.Levels, showStage(level, soldOut))
	}
	if live.Untimed != nil {
		public.Untimed = new(showStage(*live.Untimed, soldOut))
	}
	public.Status = live.StatusGiven(s.Now(), soldOut)
	return public, nil
}

func showStage(stage campaign.Stage, soldOut func(tier string) bool) publicStage {
	layout, _ := engine.Layout(stage.Game) // checked when the campaign was saved
	shown := publicStage{Game: layout, Scored: engine.Scored(layout.Kind)}
	for _, tier := range stage.Tiers {
		if tier.Countdown != nil {
			shown.Countdown = &publicCountdown{tier.ID, *tier.Countdown, soldOut(tier.ID)}
		} else {
			shown.Tiers = append(shown.Tiers, publicTier{tier.ID, tier.WithinMS, tier.MinScore, tier.Prize, soldOut(tier.ID)})
		}
	}
	return shown
}
