package play

import (
	"context"
	"crypto/rand"
	"time"

	"playoff/functions/internal/catalog"
	"playoff/functions/internal/player"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/token"
	"playoff/shared/engine"
)

// slowCommit is how long storing a deal may take before its clock is started again, so that a slow store does not
// count against the shopper.
const slowCommit = 100 * time.Millisecond

// Started is a dealt game.
type Started struct {
	Player    string       `json:"player"`
	Ticket    string       `json:"ticket"`
	Board     engine.Board `json:"board"`
	PlaysLeft int64        `json:"plays_left"`
	Level     int          `json:"level"`
	Mode      string       `json:"mode,omitempty"`
	ExpiresAt time.Time    `json:"expires_at"`
}

// deal is a stored ticket, kept so that a repeated request gets the same board with the clock still running.
type deal struct {
	Ticket ticket `json:"ticket"`
	// Request lets a start recognise its own commit.
	Request string `json:"request"`
}

// keeper deals a board and returns the write that keeps the deal.
type keeper func(Play, engine.Spec) (store.Write, error)

// dealOnce returns the ticket kept under name, or else the one that commit deals and stores. fresh says which.
func (s *Service) dealOnce(ctx context.Context, name string, keepFor time.Duration, commit func(keeper) error) (dealt ticket, fresh bool, err error) {
	request, key := rand.Text(), store.Key{PK: "deal#" + name, SK: "deal"}
	var doc store.Doc[deal]
	kept := func() bool {
		doc, err = store.Load[deal](ctx, s.Store, key)
		return err == nil && s.Now().Sub(time.UnixMilli(doc.Value.Ticket.IssuedMS)) <= keepFor
	}
	err = store.Do(ctx, func() error {
		if kept() || err != nil {
			return err
		}
		refusal := commit(func(play Play, game engine.Spec) (store.Write, error) {
			var seed [32]byte
			rand.Read(seed[:])
			board, err := engine.Deal(game, seed)
			if err != nil {
				return store.Write{}, err
			}
			doc.Value = deal{Request: request, Ticket: ticket{Play: play, Board: engine.Pack(board, nil), IssuedMS: s.Now().UnixMilli()}}
			doc.Expires = s.Now().Add(keepFor + time.Minute)
			return doc.Put(), nil
		})
		// A twin of this request may have just used the last play.
		if problem.CodeOf(refusal) != "" && kept() {
			return nil
		}
		return refusal
	})
	return doc.Value.Ticket, doc.Value.Request == request, err
}

// hand signs a deal for the shopper. allowance is the one that this request has just stored, or nil to read it.
func (s *Service) hand(ctx context.Context, live catalog.Revision, dealt ticket, fresh bool, allowance *player.Allowance) (started Started, err error) {
	started = Started{Level: max(dealt.Level, 1), ExpiresAt: dealt.expires()}
	if dealt.Level == Untimed {
		started.Mode = "untimed"
	}
	if allowance == nil {
		loaded, err := store.Retry(ctx, func() (player.Allowance, error) {
			return player.LoadAllowance(ctx, s.Store, live.Campaign, dealt.Player, s.Now())
		})
		if err != nil {
			return started, err
		}
		allowance = &loaded
	}
	started.PlaysLeft = allowance.PlaysLeft()
	if started.Board, _, err = engine.Unpack(dealt.Board); err != nil {
		return started, err
	}
	if started.Player, err = dealt.Player.Token(ctx, s.Signer, s.Now()); err != nil {
		return started, err
	}
	if now := s.Now(); fresh && now.Sub(time.UnixMilli(dealt.IssuedMS)) > slowCommit {
		dealt.IssuedMS = now.UnixMilli()
	}
	started.Ticket, err = token.Sign(ctx, s.Signer, token.Ticket, dealt, started.ExpiresAt)
	return started, err
}
