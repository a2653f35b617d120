package play

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"playoff/functions/internal/admin/stats"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/player"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

const (
	// repeatWindow is how long a start's request_id gives the same board again. After it, the play gets another.
	repeatWindow = 10 * time.Second
	// requestLife is how long a start's request_id stands for its play.
	requestLife = 24 * time.Hour
)

// StartRequest asks for a game.
type StartRequest struct {
	Player    string `json:"player,omitempty" maxLength:"2048" doc:"The token from an earlier start. With customer, it names the guest who has signed in."`
	Customer  string `json:"customer,omitempty" maxLength:"2048" doc:"An HS256 JWT with sub and exp, signed by the shop."`
	RequestID string `json:"request_id,omitempty" maxLength:"128" doc:"Random. A repeat costs no second play: within 10 s it gives the same board, and later a new one."`
	Redeal    int    `json:"redeal,omitempty" minimum:"0" doc:"A reply's next_redeal: its board came too late to be shown, so deal another."`
	Source    string `json:"source,omitempty" maxLength:"256" doc:"Where the visitor came from, for the statistics."`
	Mode      string `json:"mode,omitempty" enum:"timed,untimed"`
	After     string `json:"after,omitempty" doc:"A result that passed a level: deal the next one, at no cost."`
	FreePlay  string `json:"free_play,omitempty" doc:"A result marked slow_network: use today's free play."`
}

// start is one request for a new play at work.
type start struct {
	*dealer
	play    Play
	visitor player.Visitor
	free    bool
	toll    *player.Toll
	// live is the revision that the request read. An attempt after the first reads it again.
	live  catalog.Revision
	tried bool
}

// Start counts an attempt and deals its board.
func (s *Service) Start(ctx context.Context, id string, request StartRequest, address netip.Addr) (Started, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return Started{}, err
	}
	if request.After != "" {
		return s.goOn(ctx, live, request)
	}
	visitor, err := player.Identify(ctx, s.Signer, request.Player, request.Customer)
	if err != nil {
		return Started{}, err
	}
	if live.File.RequireCustomer && visitor.Customer == "" {
		return Started{}, problem.New(problem.LoginRequired, "This campaign is for signed-in customers.")
	}
	if request.FreePlay != "" {
		if err := s.checkFreePlay(ctx, id, visitor, request.FreePlay); err != nil {
			return Started{}, err
		}
	}
	play := Play{ID: player.NewID(), Campaign: id, Level: 1, Player: visitor.Player, Source: stats.CleanSource(request.Source)}
	if request.Mode == "untimed" {
		play.Level = Untimed
	}
	d := s.newDealer(startKey(play, request, address), requestLife, request.Redeal)
	if d.staleAfter = repeatWindow; request.RequestID == "" {
		d.keepFor = time.Minute // only this request can look for it
	}
	toll := player.PlayToll(s.Store, live.Campaign, visitor.Player, address, s.Now())
	defer toll.Settle(ctx)

	first := start{dealer: d, play: play, visitor: visitor, free: request.FreePlay != "", toll: toll, live: live}
	if err := d.dealOnce(ctx, first.count); err != nil {
		return Started{}, err
	}
	if d.doc.Value.Ticket.ID == play.ID && !live.Preview() {
		s.Stats.Add(play.Event("", s.Now()), stats.Plays, 1)
	}
	return d.reply(ctx, live)
}

// count checks every limit, and commits the spent play together with its deal.
func (s *start) count(ctx context.Context) (err error) {
	live := s.live
	if s.tried {
		if live, err = s.Catalog.Live(ctx, s.play.Campaign); err != nil {
			return err
		}
	}
	s.tried = true
	left, err := s.Catalog.CheckStart(ctx, live, live, s.play.Level == Untimed)
	if err != nil {
		return err
	}
	spent, err := s.visitor.SpendPlay(ctx, s.Store, live.Campaign, s.Now(), s.free)
	if err != nil {
		return err
	}
	signIn, err := s.visitor.SignIn(ctx, s.Store, live.ID())
	if err != nil {
		return err
	}
	if !left.Played(live) {
		if err := s.Catalog.NotePlay(ctx, live); err != nil {
			return err
		}
	}
	s.play.Revision, s.play.Player = live.Number, spent.Player
	known := handover{rules: live, stage: s.play.stage(live, left), playsLeft: spent.PlaysLeft}
	dealt, err := s.put(s.play, live, 0)
	if err != nil {
		return err
	}
	if err = s.toll.Commit(ctx, slices.Concat(signIn, spent.Writes, []store.Write{dealt})...); err == nil {
		s.known = &known
	}
	return err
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

func (s *Service) checkFreePlay(ctx context.Context, id string, visitor player.Visitor, text string) error {
	result, err := s.Result(ctx, text)
	own := result.Player.ID == visitor.ID || result.Player.ID == visitor.Guest
	if err == nil && (result.Campaign != id || !own || result.LateMS == 0) {
		return problem.New(problem.InvalidRequest, "A free play needs this player's own result, marked slow_network.")
	}
	return err
}
