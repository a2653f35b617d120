package api

import (
	"context"
	"fmt"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/stock/pool"
)

// maxCodesBody fits pool.MaxCodes of the longest codes.
const maxCodesBody = 1 << 20

type importRequest struct {
	Codes []string `json:"codes" maxItems:"1000"`
}

type generationRequest struct {
	Count int `json:"count" minimum:"1" maximum:"1000"`
}

type generation struct {
	Added int `json:"added"`
}

type stagedPart struct {
	Skipped []pool.Skipped `json:"skipped" nullable:"false"`
}

type withdrawalRequest struct {
	Codes []string `json:"codes,omitempty" maxItems:"1000"`
	All   bool     `json:"all,omitempty" doc:"Instead of codes: any 1,000 that nobody has won."`
}

// PoolPath is exported so that the router reads its fields where it is embedded.
type PoolPath struct {
	ID   string `path:"id" maxLength:"64"`
	Tier string `path:"tier" maxLength:"64"`
}

func (p PoolPath) names() (campaign, tier string) { return p.ID, p.Tier }

type poolInput[T any] struct {
	PoolPath
	Body T
}

type importInput struct {
	PoolPath
	Import string `path:"import" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"An id that the caller makes up for this import."`
	Body   pool.Source
}

type partInput struct {
	PoolPath
	Import string `path:"import" pattern:"^[A-Za-z0-9_-]{8,64}$"`
	Part   int    `path:"part" minimum:"0" maximum:"99999" doc:"Counts from 0. Send the parts in order."`
	Body   importRequest
}

// handlePool adds a route whose path names a pool.
func handlePool[I interface{ names() (string, string) }, O any](s *Server, pools *pool.Service, r route, handler func(context.Context, pool.Pool, I) (O, error)) {
	handle(s, r, func(ctx context.Context, in *I) (none O, _ error) {
		campaign, tier := (*in).names()
		callOf(ctx).subject = campaign + " " + tier
		p, err := pools.Open(ctx, campaign, tier)
		if err != nil {
			return none, err
		}
		return handler(ctx, p, *in)
	})
}

// PoolRoutes add and withdraw the shop's own codes.
type PoolRoutes struct {
	Pools *pool.Service
}

func (g PoolRoutes) addTo(s *Server) {
	handle(s, route{ID: "read-code-file", At: "POST /admin/code-files", Summary: "Find the codes in a CSV file or plain list", MaxBody: maxUpload, ReadOnly: true}, readCodeFile)

	const at = " /admin/campaigns/{id}/pools/{tier}/"
	handlePool(s, g.Pools, route{ID: "import-codes", At: "POST" + at + "codes", Summary: "Add the shop's own codes to a pool, all or none; safe to repeat", MaxBody: maxCodesBody},
		func(ctx context.Context, p pool.Pool, in poolInput[importRequest]) (pool.Imported, error) {
			imported, err := p.Import(ctx, in.Body.Codes)
			return imported, describeAdded(ctx, imported.Added, err)
		})

	handlePool(s, g.Pools, route{ID: "generate-codes", At: "POST" + at + "generations", Summary: "Add new random codes to a pool, all or none"},
		func(ctx context.Context, p pool.Pool, in poolInput[generationRequest]) (generation, error) {
			added, err := p.Generate(ctx, in.Body.Count)
			return generation{added}, describeAdded(ctx, added, err)
		})

	handlePool(s, g.Pools, route{ID: "stage-import", At: "PUT" + at + "imports/{import}/parts/{part}", Summary: "Send one part of a large import, which adds nothing yet; safe to repeat", MaxBody: maxCodesBody, ReadOnly: true},
		func(ctx context.Context, p pool.Pool, in partInput) (stagedPart, error) {
			skipped, err := p.Stage(ctx, in.Import, in.Part, in.Body.Codes)
			return stagedPart{skipped}, err
		})

	handlePool(s, g.Pools, route{ID: "finish-import", At: "PUT" + at + "imports/{import}", Summary: "Add all of an import's codes or none; repeat until none is pending"},
		func(ctx context.Context, p pool.Pool, in importInput) (pool.Progress, error) {
			progress, err := p.Finish(ctx, in.Import, in.Body)
			return progress, describeAdded(ctx, progress.Added+progress.Pending, err)
		})

	handlePool(s, g.Pools, route{ID: "withdraw-codes", At: "POST" + at + "withdrawals", Summary: "Take codes that nobody has won out of a pool; safe to repeat", MaxBody: maxCodesBody}, withdrawCodes)
}

// describeAdded gives the audit trail the count of a request that succeeded, and passes on the error of any other.
func describeAdded(ctx context.Context, added int, err error) error {
	if err == nil {
		callOf(ctx).subject += fmt.Sprint(" +", added)
		trail.Describe(ctx, trail.Fact("added", added))
	}
	return err
}

func withdrawCodes(ctx context.Context, p pool.Pool, in poolInput[withdrawalRequest]) (done pool.Withdrawn, err error) {
	switch {
	case in.Body.All == (len(in.Body.Codes) > 0):
		return done, problem.New(problem.InvalidRequest, "Give either codes or all.")
	case in.Body.All:
		done, err = p.WithdrawAll(ctx)
	default:
		done, err = p.Withdraw(ctx, in.Body.Codes)
	}
	trail.Describe(ctx, trail.Fact("withdrawn", done.Withdrawn))
	return done, err
}
