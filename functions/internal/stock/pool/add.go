package pool

import (
	"context"
	"errors"
	"strings"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

const (
	// batch fits a unit and a reservation for each code in one commit, with the ledger and the import's record.
	batch = (store.MaxWrites - 2) / 2
	// codesPerCall keeps a request within a few seconds on DynamoDB. It is enough to finish Import and Generate.
	codesPerCall = 2 * MaxCodes
	codesPerTick = 20_000
)

// Finish accepts an import whole or refuses it whole, and adds some of its codes. A repeat adds more of them.
func (p Pool) Finish(ctx context.Context, id string, source Source) (Progress, error) {
	j, err := p.finish(ctx, id, source)
	return j.Progress, err
}

func (p Pool) finish(ctx context.Context, id string, source Source) (job, error) {
	if err := p.accept(ctx, id, source); err != nil {
		return job{}, err
	}
	return p.advance(ctx, p.jobKey(id))
}

// finishEarlier finishes the imports that the pool has accepted, or refuses if they are too large to wait for. Their
// codes would otherwise be counted as new by a repeat, and missed by a withdrawal.
func (p Pool) finishEarlier(ctx context.Context) error {
	running, err := p.running(ctx)
	for _, doc := range running {
		if j, err := p.advance(ctx, doc.Key); err != nil {
			return err
		} else if j.running() {
			return problem.New(problem.TryAgain, "An earlier import still has %d codes to add to this pool. Try again when it has finished.", j.Pending).Because("import_pending").
				With("reason", "importing")
		}
	}
	return err
}

// running lists the imports that are accepted and not finished.
func (p Pool) running(ctx context.Context) (running []store.Doc[job], err error) {
	docs, err := store.AllWithRetry[job](ctx, p.store, p.jobKey("").PK)
	for _, doc := range docs {
		if doc.Value.running() {
			running = append(running, doc)
		}
	}
	return running, err
}

// advance adds codes until the import has finished, or has progressed by codesPerCall, counting those that others add.
func (p Pool) advance(ctx context.Context, key store.Key) (j job, err error) {
	a := adder{Pool: p, key: key}
	for start := 0; ; {
		j, err = store.Retry(ctx, func() (job, error) { return a.addBatch(ctx) })
		if errors.Is(err, store.ErrConflict) && ctx.Err() == nil {
			continue // another import keeps writing the ledger
		}
		if start = max(start, j.Pending); err != nil || j.Pending > 0 && start-j.Pending >= codesPerCall {
			return j, err
		}
		if j.Pending == 0 {
			p.stock.AwaitCaches()
			return j, nil
		}
	}
}

// Tick resumes the imports whose callers have gone away.
func (s *Service) Tick(ctx context.Context) error {
	pools, err := s.Stock.Importing(ctx)
	failures := []error{err}
	for campaign, accounts := range pools {
		for _, account := range accounts {
			p, err := s.Open(ctx, campaign, account)
			if err == nil {
				err = p.resume(ctx)
			}
			if !errors.Is(err, store.ErrConflict) { // a conflict means that a request is still working on this pool
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}

func (p Pool) resume(ctx context.Context) error {
	running, err := p.running(ctx)
	for _, doc := range running {
		a := adder{Pool: p, key: doc.Key}
		for j := doc.Value; err == nil && j.Pending > max(0, doc.Value.Pending-codesPerTick); {
			a.recheck = true
			j, err = a.addBatch(ctx)
		}
	}
	return err
}

// adder adds the codes of one accepted import.
type adder struct {
	Pool
	key store.Key
	// recheck says that the next codes may have been taken since they were staged. A conflict is the only sign of that.
	recheck bool
	// lines are those of the part that was read last, which is stored at linesKey.
	lines    []string
	linesKey store.Key
}

// addBatch makes one commit, which also moves the import's record on, so that no code is added or counted twice.
func (a *adder) addBatch(ctx context.Context) (job, error) {
	doc, err := store.Load[job](ctx, a.store, a.key)
	if err != nil || !doc.Value.running() {
		return doc.Value, err
	}
	j, before := &doc.Value, doc.Value.Pending
	candidates, err := a.nextCodes(ctx, j)
	taken := make([]string, len(candidates))
	if err == nil && a.recheck && j.Generate == 0 {
		taken, err = a.whyTaken(ctx, candidates)
	}
	if err != nil {
		return job{}, err
	}
	var codes []string
	var writes []store.Write
	for i, code := range candidates {
		reservation := coupon.Reserve(code, a.campaign, a.account)
		if len(writes)+len(reservation)+len(codes)+1 > 2*batch {
			break
		}
		if taken[i] != "" {
			j.noteTaken(taken[i])
		} else if code != "" {
			codes, writes = append(codes, code), append(writes, reservation...)
			j.Added, j.Pending = j.Added+1, j.Pending-1
		}
		j.Index++
	}
	err = a.stock.AddCodes(trail.Ignore(ctx), a.campaign, a.account, codes, before-j.Pending-len(codes), append(writes, save(doc))...)
	a.recheck = errors.Is(err, store.ErrConflict)
	return *j, err
}

// noteTaken counts the next code as one that another import has added.
func (j *job) noteTaken(reason string) {
	if j.Pending--; reason == InPool {
		j.InPool++
	} else {
		j.InUse++
	}
	if j.Part == 0 {
		j.Taken = append(j.Taken, Skipped{j.Index, reason})
	}
}

// nextCodes returns a batch at most, with "" for each code that was skipped. It moves j past parts that are used up.
func (a *adder) nextCodes(ctx context.Context, j *job) ([]string, error) {
	if j.Generate > 0 {
		codes := make([]string, min(batch, j.Pending))
		for i := range codes {
			codes[i] = coupon.NewCode()
		}
		return codes, nil
	}
	for ; j.Part < j.Parts; j.Part, j.Index = j.Part+1, 0 {
		if key := partKey(a.key, j.Part); key != a.linesKey {
			doc, err := store.Load[part](ctx, a.store, key)
			if err != nil {
				return nil, err
			}
			a.lines, a.linesKey = strings.Split(string(doc.Value.Lines), "\n"), key
		}
		for ; j.Index < len(a.lines); j.Index++ {
			if a.lines[j.Index] != "" {
				return a.lines[j.Index:min(j.Index+batch, len(a.lines))], nil
			}
		}
	}
	j.Pending = 0 // the parts have expired, as in an old backup, so their budget is freed
	return nil, nil
}
