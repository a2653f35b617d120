package play

import (
	"context"
	"fmt"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/player"
	"playoff/functions/internal/problem"
)

// goOn deals the level after the one that a result passed. Asking again gives the same board with its clock running,
// unless the request asks for one of the level's few redeals.
func (s *Service) goOn(ctx context.Context, live catalog.Revision, request StartRequest) (Started, error) {
	result, err := s.Result(ctx, request.After)
	if err != nil {
		return Started{}, err
	}
	rules, err := s.Catalog.Revision(ctx, result.Campaign, result.Revision)
	if err != nil {
		return Started{}, err
	}
	if result.Campaign != live.ID() || !opensNextLevel(rules.Campaign, result) {
		return Started{}, problem.New(problem.LevelLocked, "That result does not open another level of this campaign.")
	}
	play := result.Play
	play.Level++
	d := s.newDealer(fmt.Sprint(play.ID, "#", play.Level), levelLife, request.Redeal)
	if err := d.dealOnce(ctx, func(ctx context.Context) error { return d.climb(ctx, play) }); err != nil {
		return Started{}, err
	}
	return d.reply(ctx, live)
}

// climb commits the first deal of a later level.
func (d *dealer) climb(ctx context.Context, play Play) error {
	live, rules, err := d.revisions(ctx, play)
	if err != nil {
		return err
	}
	if _, err := d.Catalog.CheckStart(ctx, live, rules, false); err != nil {
		return err
	}
	wallet, err := player.LoadWallet(ctx, d.Store, play.Campaign, play.Player)
	if err != nil {
		return err
	}
	if _, claimed := wallet.Find(play.ID); claimed {
		return problem.New(problem.AlreadyClaimed, "This play ended when its coupon was claimed.")
	}
	dealt, err := d.put(play, rules, 0)
	if err != nil {
		return err
	}
	return d.Store.Commit(ctx, dealt)
}

func opensNextLevel(rules *campaign.Campaign, result Result) bool {
	return result.Level != Untimed && result.Level < len(rules.Levels) && len(result.Earned(rules)) > 0
}
