package pool

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

const (
	// stagingLife is how long an import may take from its first part to its acceptance.
	stagingLife = 24 * time.Hour
	// recordLife is how long parts are kept for an accepted import, and a finished import for a repeated request.
	recordLife = 7 * 24 * time.Hour
)

// Source says where an import's codes come from.
type Source struct {
	Parts    int `json:"parts,omitempty" minimum:"1" doc:"How many parts were staged."`
	Generate int `json:"generate,omitempty" minimum:"1" maximum:"10000000" doc:"Instead of parts: how many random codes to make."`
}

// Progress is how far an accepted import has come.
type Progress struct {
	Added   int `json:"added"`
	Pending int `json:"pending" doc:"Codes that are still to be added. Repeat the request until there are none, or leave them to the server."`
	InPool  int `json:"in_pool" doc:"Codes that were free when they were staged, and that this pool has been given since."`
	InUse   int `json:"in_use" doc:"Likewise, but given to another tier or campaign."`
}

// job is the record of one import.
type job struct {
	Source
	Progress
	// Accepted is false while the codes are being staged.
	Accepted bool `json:"accepted,omitempty"`
	// Part and Index are the position of the next code to add.
	Part  int `json:"part,omitempty"`
	Index int `json:"index,omitempty"`
	// Taken lists the codes of the first part that InPool and InUse count.
	Taken []Skipped `json:"taken,omitempty"`
}

func (j job) running() bool { return j.Accepted && j.Pending > 0 }

// part is the record of the codes of one call to Stage.
type part struct {
	Digest []byte `json:"digest"`
	// Lines has a line for each code, which is empty if it was skipped. As JSON text it could outgrow a record.
	Lines   []byte    `json:"lines"`
	Skipped []Skipped `json:"skipped"`
}

func (p Pool) jobKey(id string) store.Key {
	return store.Key{PK: "imports#" + p.campaign + "#" + p.account, SK: id}
}

func partKey(job store.Key, number int) store.Key {
	return store.Key{PK: job.PK + "#" + job.SK, SK: fmt.Sprintf("%05d", number)}
}

// Stage stores one part of an import, and returns the codes that it will leave out. The caller chooses the import's
// id, and sends parts in order from 0. It is safe to repeat.
func (p Pool) Stage(ctx context.Context, id string, number int, codes []string) ([]Skipped, error) {
	if number == 0 {
		if err := p.finishEarlier(ctx); err != nil {
			return nil, err
		}
	}
	next, fresh, err := p.newPart(ctx, codes)
	if err != nil {
		return nil, err
	}
	return store.Retry(ctx, func() ([]Skipped, error) {
		doc, err := store.Load[job](ctx, p.store, p.jobKey(id))
		if err != nil {
			return nil, err
		}
		key, j := partKey(doc.Key, number), &doc.Value
		switch {
		case number < j.Parts:
			earlier, err := store.Load[part](ctx, p.store, key)
			if err == nil && string(earlier.Value.Digest) != string(next.Digest) {
				err = problem.New(problem.Conflict, "Part %d of this import was sent with other codes. Give each import an id of its own.", number)
			}
			return earlier.Value.Skipped, err
		case j.Accepted:
			return nil, problem.New(problem.Conflict, "This import has been accepted, and takes no more parts.")
		case number > j.Parts:
			return nil, problem.New(problem.Conflict, "This import has %d parts, so the next is part %d.", j.Parts, j.Parts)
		case !doc.Exists():
			doc.Expires = time.Now().Add(stagingLife)
		}
		j.Parts, j.Pending = j.Parts+1, j.Pending+fresh
		if err := p.stock.CheckRoom(ctx, p.campaign, p.account, j.Pending); err != nil {
			return nil, err
		}
		stored, err := store.Load[part](ctx, p.store, key) // it may be left from an import with this id that has expired
		if err != nil {
			return nil, err
		}
		stored.Value, stored.Expires = next, time.Now().Add(recordLife)
		return next.Skipped, p.store.Commit(trail.Ignore(ctx), doc.Put(), stored.Put())
	})
}

// newPart sorts codes into those to skip and those to add, and counts the latter.
func (p Pool) newPart(ctx context.Context, codes []string) (_ part, fresh int, err error) {
	lines, reasons, seen := make([]string, len(codes)), make([]string, len(codes)), map[string]bool{}
	for i, code := range codes {
		switch folded := coupon.Fold(code); {
		case !Valid(code):
			reasons[i] = Invalid
		case seen[folded]:
			reasons[i] = Duplicate
		default:
			seen[folded], lines[i] = true, strings.TrimSpace(code)
		}
	}
	taken, err := p.whyTaken(ctx, lines)
	skipped := []Skipped{}
	for i := range lines {
		if reason := reasons[i] + taken[i]; reason != "" {
			lines[i], skipped = "", append(skipped, Skipped{i, reason})
		}
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", codes))
	return part{digest[:], []byte(strings.Join(lines, "\n")), skipped}, len(codes) - len(skipped), err
}

// accept commits an import to the pool, unless an earlier call has. This commit has the audit trail's entry.
func (p Pool) accept(ctx context.Context, id string, source Source) error {
	if (source.Parts > 0) == (source.Generate > 0) {
		return problem.New(problem.InvalidRequest, "Give either parts or generate.")
	}
	return store.Do(ctx, func() error {
		doc, err := store.Load[job](ctx, p.store, p.jobKey(id))
		if err != nil {
			return err
		}
		if !doc.Exists() && source.Generate > 0 {
			doc.Value = job{Source: source, Progress: Progress{Pending: source.Generate}}
		}
		j := &doc.Value
		switch {
		case j.Source == Source{} || !j.Accepted && doc.Exists() && time.Now().After(doc.Expires):
			return problem.New(problem.NotFound, "This import has no parts, or they are over a day old. Start it again with a new id.").Because("import_expired")
		case j.Source != source:
			return problem.New(problem.Conflict, "This import has %d parts and %d codes to generate, which is not what was asked.", j.Parts, j.Generate)
		case j.Accepted:
			return nil
		case j.Pending == 0:
			ctx = trail.Ignore(ctx)
		}
		j.Accepted = true
		trail.Describe(ctx, trail.Fact("added", j.Pending))
		return p.stock.AcceptCodes(ctx, p.campaign, p.account, j.Pending, save(doc))
	})
}

// save is the write that stores an accepted import, which does not expire until it is finished.
func save(doc store.Doc[job]) store.Write {
	if doc.Expires = (time.Time{}); doc.Value.Pending == 0 {
		doc.Expires = time.Now().Add(recordLife)
	}
	return doc.Put()
}
