package play

import (
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/player/lead"
)

// Reward is a prize on offer.
type Reward struct {
	campaign.Offer
	Currency string `json:"currency"`
}

// Worth is what claiming a result would give at the moment.
type Worth struct {
	Reward   *Reward   `json:"reward" doc:"Null when nothing is won."`
	SoldOut  bool      `json:"sold_out,omitempty" doc:"A prize was earned, but none is left."`
	ResetsAt time.Time `json:"resets_at,omitzero" required:"false" doc:"With sold_out: there are more from then, for a result that has not expired."`
	Lead     *lead.Ask `json:"lead,omitempty" doc:"The contact that the claim asks for."`
}

// Worth values a result that started under rules. It passes over only what is known to be sold out.
func (r Result) Worth(live, rules catalog.Revision, left catalog.Availability) (worth Worth) {
	earned := r.Earned(rules.Campaign)
	if len(earned) == 0 {
		return worth
	}
	worth.Lead = lead.Asked(live, rules)
	if offer, ok := left.FirstInStock(earned); ok {
		worth.Reward = &Reward{Offer: offer, Currency: rules.File.Currency}
	} else {
		worth.SoldOut, worth.ResetsAt = true, left.ResetsAt(catalog.OfferedTiers(earned), rules.Terms.ValidUntil)
	}
	return worth
}
