package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"strconv"

	"playoff/functions/internal/stock/codefile"
	"playoff/functions/internal/stock/pool"
)

// Pool is one tier's pool of codes.
type Pool struct {
	client *Client
	path   string
}

// Pool returns the pool of a campaign's tier.
func (c *Client) Pool(campaign, tier string) Pool {
	return Pool{c, Path("campaigns", campaign, "pools", tier)}
}

// ErrUnfinished marks the failure of an import that the deployment may have accepted. After any other, it added nothing.
var ErrUnfinished = errors.New("the deployment adds either all of the codes, by itself, or none; 'playoff campaign stock' shows which")

// Tally is what became of a file's codes.
type Tally struct {
	Added int
	// Present counts those that the pool had already, or has given.
	Present int
	// Refused are those that another tier or campaign has. Taken counts those that one took during the import.
	Refused []codefile.Entry
	Taken   int
}

var reasons = map[string]string{
	pool.Invalid: "cannot be a code", pool.Duplicate: "is a repeat", pool.InUse: "belongs to another tier or campaign",
	pool.Given: "has been won", pool.NotInPool: "is not in the pool",
}

// batch is the entries of one request.
type batch []codefile.Entry

func (b batch) body() any {
	codes := make([]string, len(b))
	for i, entry := range b {
		codes[i] = entry.Code
	}
	return map[string]any{"codes": codes}
}

func (b batch) problem(index int, reason string) codefile.Entry {
	return codefile.Entry{Line: b[index].Line, Problem: fmt.Sprintf("%q %s.", b[index].Code, reasons[reason])}
}

// inBatches passes on the entries that have a code, as many at a time as a request takes.
func inBatches(entries iter.Seq2[codefile.Entry, error], send func(batch) error) error {
	var next batch
	for entry, err := range entries {
		if entry.Code != "" {
			next = append(next, entry)
		}
		if len(next) == pool.MaxCodes {
			err, next = send(next), nil
		}
		if err != nil {
			return err
		}
	}
	if len(next) == 0 {
		return nil
	}
	return send(next)
}

// Import adds all of the entries' new codes, or none. staged and added are told how many have come that far.
func (p Pool) Import(ctx context.Context, entries iter.Seq2[codefile.Entry, error], staged, added func(codes int)) (tally Tally, err error) {
	path, parts, sent := p.path+Path("imports", rand.Text()), 0, 0
	err = inBatches(entries, func(b batch) error {
		var reply pool.Imported
		if err := p.client.Do(ctx, http.MethodPut, path+Path("parts", strconv.Itoa(parts)), b.body(), &reply); err != nil {
			return err
		}
		for _, skipped := range reply.Skipped {
			if skipped.Reason == pool.InPool {
				tally.Present++
			} else {
				tally.Refused = append(tally.Refused, b.problem(skipped.Index, skipped.Reason))
			}
		}
		parts, sent = parts+1, sent+len(b)
		staged(sent)
		return nil
	})
	if err != nil || parts == 0 {
		return tally, err
	}
	done, err := p.finish(ctx, path, pool.Source{Parts: parts}, added)
	tally.Added, tally.Present, tally.Taken = done.Added, tally.Present+done.InPool, done.InUse
	return tally, err
}

// Generate adds count new codes, or none.
func (p Pool) Generate(ctx context.Context, count int, progress func(added int)) (added int, err error) {
	done, err := p.finish(ctx, p.path+Path("imports", rand.Text()), pool.Source{Generate: count}, progress)
	return done.Added, err
}

func (p Pool) finish(ctx context.Context, path string, source pool.Source, progress func(added int)) (done pool.Progress, _ error) {
	for first := true; first || done.Pending > 0; first = false {
		err := p.client.Do(ctx, http.MethodPut, path, source, &done)
		if refusal, ok := errors.AsType[*Error](err); ok && first && refusal.Status < http.StatusInternalServerError && !transient(err) {
			return done, err
		} else if err != nil && ctx.Err() != nil {
			return done, fmt.Errorf("interrupted: %w", ErrUnfinished)
		} else if err != nil {
			return done, errors.Join(err, ErrUnfinished)
		}
		progress(done.Added)
	}
	return done, nil
}

// Withdrawal is what became of the codes that were to be withdrawn.
type Withdrawal struct {
	Withdrawn int
	// Unsure says that a reply was lost, so that Withdrawn may leave out codes that its request withdrew.
	Unsure bool
	// Skipped are the lines whose codes have been won or are not in the pool.
	Skipped []codefile.Entry
}

func (p Pool) withdraw(ctx context.Context, body any, total *Withdrawal) (reply pool.Withdrawn, err error) {
	tries := 0
	err = retry(ctx, func() error {
		tries++
		return p.client.Once(ctx, http.MethodPost, p.path+"/withdrawals", body, &reply)
	})
	total.Withdrawn, total.Unsure = total.Withdrawn+reply.Withdrawn, total.Unsure || tries > 1
	return reply, err
}

// Withdraw takes the entries' codes out of the pool, unless they have been won. It is safe to interrupt and repeat.
func (p Pool) Withdraw(ctx context.Context, entries iter.Seq2[codefile.Entry, error], progress func(withdrawn int)) (total Withdrawal, err error) {
	err = inBatches(entries, func(b batch) error {
		reply, err := p.withdraw(ctx, b.body(), &total)
		for _, kept := range reply.Skipped {
			total.Skipped = append(total.Skipped, b.problem(kept.Index, kept.Reason))
		}
		progress(total.Withdrawn)
		return err
	})
	return total, err
}

// WithdrawAll takes every code that has not been won out of the pool.
func (p Pool) WithdrawAll(ctx context.Context, progress func(withdrawn int)) (total Withdrawal, err error) {
	for reply := (pool.Withdrawn{More: true}); err == nil && reply.More; progress(total.Withdrawn) {
		reply, err = p.withdraw(ctx, map[string]bool{"all": true}, &total)
	}
	return total, err
}
