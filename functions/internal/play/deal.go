package play

import (
	"context"
	"crypto/rand"
	"time"

	"playoff/functions/internal/auth/token"
	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/player"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/shared/engine"
)

const (
	// slowCommit is how long storing a deal may take before its clock is started again, so that a slow store does not
	// count against the shopper.
	slowCommit = 100 * time.Millisecond
	// maxRedeals is how often a level's board can be replaced because it never reached the shopper. The server cannot
	// tell that from a script that wants another try, so it is small.
	maxRedeals = 2
)

// Started is a dealt game.
type Started struct {
	Player    string       `json:"player"`
	Ticket    string       `json:"ticket"`
	Board     engine.Board `json:"board"`
	PlaysLeft int64        `json:"plays_left"`
	Level     int          `json:"level"`
	Mode      string       `json:"mode,omitempty"`
	Running
	NextRedeal int       `json:"next_redeal,omitempty" doc:"Send it as redeal to replace this board. Absent when redeals are used up."`
	ExpiresAt  time.Time `json:"expires_at"`
}

// deal is a stored ticket, kept so that a repeated request costs no second play.
type deal struct {
	Ticket ticket `json:"ticket"`
	// Request lets a start recognise its own commit.
	Request string `json:"request"`
}

// dealer is one request for a board, at work on the record that its repeats share.
type dealer struct {
	*Service
	id      string
	key     store.Key
	keepFor time.Duration
	// redeal is the number of the replacement that the request asks for, or 0.
	redeal int
	// staleAfter is the age from which a plain repeat gets a replacement too. Zero is never.
	staleAfter time.Duration

	doc store.Doc[deal]
	// known is set once the request has counted the play, so that the reply needs no further read.
	known *handover
}

// handover is what a reply says besides the deal.
type handover struct {
	rules     catalog.Revision
	stage     catalog.PublicStage
	playsLeft int64
}

func (s *Service) newDealer(name string, keepFor time.Duration, redeal int) *dealer {
	return &dealer{Service: s, id: rand.Text(), key: store.Key{PK: "deal#" + name, SK: "deal"}, keepFor: keepFor, redeal: redeal}
}

// fresh reports whether this request dealt the board in hand.
func (d *dealer) fresh() bool { return d.doc.Value.Request == d.id }

// dealOnce calls first, which commits the write from put, unless an earlier request has already dealt.
func (d *dealer) dealOnce(ctx context.Context, first func(context.Context) error) error {
	return store.Do(ctx, func() error {
		if repeated, err := d.repeat(ctx); repeated || err != nil {
			return err
		}
		refusal := first(ctx)
		if problem.CodeOf(refusal) != "" {
			// A concurrent duplicate of this request may have used the last play.
			if repeated, _ := d.repeat(ctx); repeated {
				return nil
			}
		}
		return refusal
	})
}

// repeat reads the stored deal, and reports whether it answers the request, as it is or with its board replaced.
func (d *dealer) repeat(ctx context.Context) (repeated bool, err error) {
	now := d.Now()
	if d.doc, err = store.Load[deal](ctx, d.Store, d.key); err != nil || !d.doc.Exists() || campaign.Reached(d.doc.Expires, now) {
		return false, err
	}
	kept := d.doc.Value.Ticket
	stale := d.staleAfter > 0 && now.Sub(kept.issued()) > d.staleAfter
	if d.fresh() || !stale && d.redeal <= kept.Redeals {
		return true, nil
	}
	played, err := d.loadArrival(ctx, kept.Play)
	switch {
	case err != nil:
		return false, err
	case !played.Exists() && kept.Redeals < maxRedeals:
		err = d.replace(ctx, kept)
		return err == nil, err
	}
	over := played.Exists() || campaign.Reached(kept.expires(), now)
	return !stale || !over, nil
}

// replace deals another board for a play that has been counted.
func (d *dealer) replace(ctx context.Context, old ticket) error {
	live, rules, err := d.revisions(ctx, old.Play)
	if err != nil {
		return err
	}
	if err := live.StatusAt(d.Now()).Refusal(); err != nil {
		return err
	}
	write, err := d.put(old.Play, rules, old.Redeals+1)
	if err != nil {
		return err
	}
	return d.Store.Commit(ctx, write)
}

// put deals a board and returns the write that stores the deal.
func (d *dealer) put(play Play, rules catalog.Revision, redeals int) (store.Write, error) {
	var seed [32]byte
	rand.Read(seed[:])
	board, err := engine.Deal(rules.Stage(play.Level).Game, seed)
	if err != nil {
		return store.Write{}, err
	}
	d.doc.Value = deal{Request: d.id, Ticket: ticket{Play: play, Board: engine.Pack(board, nil), IssuedMS: d.Now().UnixMilli(), Redeals: redeals}}
	d.doc.Expires = d.Now().Add(d.keepFor)
	return d.doc.Put(), nil
}

func (d *dealer) handover(ctx context.Context, live catalog.Revision) (handover, error) {
	if d.known != nil {
		return *d.known, nil
	}
	dealt := d.doc.Value.Ticket
	rules, err := d.Catalog.Revision(ctx, dealt.Campaign, dealt.Revision)
	if err != nil {
		return handover{}, err
	}
	allowance, err := store.Retry(ctx, func() (player.Allowance, error) {
		return player.LoadAllowance(ctx, d.Store, live.Campaign, dealt.Player, d.Now())
	})
	if err != nil {
		return handover{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, storePatience)
	defer cancel()
	left, _ := d.Catalog.Availability(ctx, live, rules) // a play that has been counted is handed over in any case
	return handover{rules, dealt.stage(rules, left), allowance.PlaysLeft()}, nil
}

// reply signs the deal for the shopper.
func (d *dealer) reply(ctx context.Context, live catalog.Revision) (started Started, err error) {
	dealt := d.doc.Value.Ticket
	h, err := d.handover(ctx, live)
	if err != nil {
		return started, err
	}
	started = Started{PlaysLeft: h.playsLeft, Level: max(dealt.Level, 1), Running: dealt.running(h.rules, h.stage, d.Now()), ExpiresAt: dealt.expires()}
	if dealt.Level == Untimed {
		started.Mode = "untimed"
	}
	if dealt.Redeals < maxRedeals {
		started.NextRedeal = dealt.Redeals + 1
	}
	if started.Board, _, err = engine.Unpack(dealt.Board); err != nil {
		return started, err
	}
	if started.Player, err = dealt.Player.Token(ctx, d.Signer, d.Now()); err != nil {
		return started, err
	}
	if d.fresh() {
		if started.ElapsedMS > slowCommit.Milliseconds() {
			dealt.IssuedMS += started.ElapsedMS
		}
		started.ElapsedMS = 0
	}
	started.Ticket, err = token.Sign(ctx, d.Signer, token.Ticket, dealt, started.ExpiresAt)
	return started, err
}
