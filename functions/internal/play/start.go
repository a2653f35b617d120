package play

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/netip"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/catalog"
	"playoff/functions/internal/player"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/stats"
)

// repeatWindow is how long a start's request_id gives the same game again.
const repeatWindow = 10 * time.Second

// StartRequest asks for a game.
type StartRequest struct {
	Player    string `json:"player,omitempty" maxLength:"2048" doc:"The token from an earlier start."`
	Customer  string `json:"customer,omitempty" maxLength:"2048" doc:"An HS256 JWT with sub and exp, signed by the shop."`
	RequestID string `json:"request_id,omitempty" maxLength:"128" doc:"Random. Repeated within 10 s, it gives the same game."`
	Source    string `json:"source,omitempty" maxLength:"256" doc:"Where the visitor came from, for the statistics."`
	Mode      string `json:"mode,omitempty" enum:"timed,untimed"`
	After     string `json:"after,omitempty" doc:"A result that passed a level: deal the next one, at no cost."`
	FreePlay  string `json:"free_play,omitempty" doc:"A result marked slow_network: use today's free play."`
}

// Start counts an attempt and deals its board.
func (s *Service) Start(ctx context.Context, id string, request StartRequest, address netip.Addr) (Started, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return Started{}, err
	}
	who, err := player.Identify(ctx, s.Signer, request.Player, request.Customer)
	if err != nil {
		return Started{}, err
	}
	if request.After != "" {
		return s.goOn(ctx, live, request.After)
	}
	if live.File.RequireCustomer && who.Customer == "" {
		return Started{}, problem.New(problem.LoginRequired, "This campaign is for signed-in customers.")
	}
	if request.FreePlay != "" {
		if err := s.checkFreePlay(ctx, id, who, request.FreePlay); err != nil {
			return Started{}, err
		}
	}
	play := Play{ID: rand.Text(), Campaign: id, Level: 1, Player: who, Source: stats.CleanSource(request.Source)}
	if request.Mode == "untimed" {
		play.Level = Untimed
	}
	toll := player.PlayToll(s.Store, live.Campaign, who, address, s.Now())
	defer toll.Settle(ctx)
	var stored *player.Allowance

	dealt, fresh, err := s.dealOnce(ctx, startKey(play, request, address), repeatWindow, func(keep keeper) (err error) {
		if live, err = s.open(ctx, id); err != nil {
			return err
		}
		if live.Stage(play.Level) == nil {
			return problem.New(problem.InvalidRequest, "This campaign has no untimed mode.")
		}
		allowance, err := player.LoadAllowance(ctx, s.Store, live.Campaign, who, s.Now())
		if err != nil {
			return err
		}
		spend, err := allowance.Spend(request.FreePlay != "")
		if err != nil {
			return err
		}
		if err := s.Catalog.NotePlay(ctx, live); err != nil {
			return err
		}
		play.Revision = live.Number
		write, err := keep(play, live.Stage(play.Level).Game)
		if err != nil {
			return err
		}
		if err = toll.Commit(ctx, spend, write); err == nil {
			stored = &allowance
		}
		return err
	})
	if err != nil {
		return Started{}, err
	}
	if fresh && !live.Preview() {
		s.Stats.Add(play.Event("", s.Now()), stats.Plays, 1)
	}
	return s.hand(ctx, live, dealt, fresh, stored)
}

// startKey is the same for a request and its repeats. A new visitor has no id yet, so their address stands in.
func startKey(play Play, request StartRequest, address netip.Addr) string {
	switch {
	case request.RequestID == "":
		return play.ID
	case request.Player == "" && request.Customer == "":
		play.Player.ID = player.Network(address)
	}
	return player.Digest(fmt.Sprint(play.Campaign, "#", play.Level, "#", play.Player.ID, "#", request.RequestID))
}

// goOn deals the level after the one that a result passed. Each level is dealt once, so asking again is no way to
// get a fresh board or a fresh clock.
func (s *Service) goOn(ctx context.Context, live catalog.Revision, after string) (Started, error) {
	result, err := s.Result(ctx, after)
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
	dealt, fresh, err := s.dealOnce(ctx, fmt.Sprint(play.ID, "#", play.Level), 2*(ticketLife+resultLife), func(keep keeper) error {
		if _, err := s.open(ctx, play.Campaign); err != nil {
			return err
		}
		wallet, err := player.LoadWallet(ctx, s.Store, play.Campaign, play.Player)
		if err != nil {
			return err
		}
		if _, claimed := wallet.Find(play.ID); claimed {
			return problem.New(problem.AlreadyClaimed, "This play ended when its coupon was claimed.")
		}
		write, err := keep(play, rules.Stage(play.Level).Game)
		if err != nil {
			return err
		}
		return s.Store.Commit(ctx, write)
	})
	if err != nil {
		return Started{}, err
	}
	return s.hand(ctx, live, dealt, fresh, nil)
}

func opensNextLevel(rules *campaign.Campaign, result Result) bool {
	return result.Level != Untimed && result.Level < len(rules.Levels) &&
		len(rules.Stage(result.Level).Earned(result.CountedMS, result.Score)) > 0
}

// open returns the live revision if it takes new games.
func (s *Service) open(ctx context.Context, id string) (catalog.Revision, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return live, err
	}
	status, err := s.Catalog.Status(ctx, live)
	if err != nil {
		return live, err
	}
	return live, status.Refusal()
}

func (s *Service) checkFreePlay(ctx context.Context, id string, who player.Player, text string) error {
	result, err := s.Result(ctx, text)
	if err == nil && (result.Campaign != id || result.Player != who || result.LateMS == 0) {
		return problem.New(problem.InvalidRequest, "A free play needs this player's own result, marked slow_network.")
	}
	return err
}
