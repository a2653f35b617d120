package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"playoff/functions/internal/http/admission"
	"playoff/functions/internal/problem"
)

const (
	// A body longer than freeBytes needs room in a pool of this size.
	bodyPoolBytes = 16 << 20

	// A request's work grows with its body, so a running request counts as its size, or as leastWork if that is more. This
	// admits 256 small requests or 4 of the largest, which end soon enough to leave processor time for other callers.
	leastWork = 8 << 10
	maxWork   = 256 * leastWork
	maxQueue  = 1024
	// pacedQueue leaves a fifth of a server's connections to other callers.
	pacedQueue = 8000
)

// limiter bounds what one kind of caller can hold, so that overload is answered promptly in bounded memory.
type limiter struct {
	// pacer is nil for callers with a key, so that they go ahead of shoppers.
	pacer *admission.Pacer
	// Large bodies have their own pool, so that a flood of them does not make the ordinary ones wait.
	bodies, largeBodies *admission.Pool
	work                *admission.Pool
}

func newLimiter(pacer *admission.Pacer) *limiter {
	return &limiter{
		pacer:  pacer,
		bodies: admission.NewPool(bodyPoolBytes, maxQueue), largeBodies: admission.NewPool(bodyPoolBytes, maxQueue),
		work: admission.NewPool(maxWork, maxQueue),
	}
}

var (
	errOverloaded     = problem.New(problem.TryAgain, "The server is overloaded. Try again in a moment.")
	overloadedBody, _ = newProblem(errOverloaded).MarshalJSON()
)

// admit receives a request's body and waits for its turn. Only then is the body decoded.
func (s *Server) admit(r route) func(huma.Context, func(huma.Context)) {
	limiter, limit, shape := s.limiters[r.scope()], cmp.Or(r.MaxBody, defaultMaxBody), r.shape()
	return func(ctx huma.Context, next func(huma.Context)) {
		request, w := humago.Unwrap(ctx)
		var body upload
		var err error
		if ctx.Operation().RequestBody != nil {
			err = body.begin(w, request, limit)
		}
		if err == nil {
			err = s.enter(request.Context(), limiter, &body)
		}
		if err == nil && shape != nil {
			err = shape.check(body.data.Bytes())
		}
		switch {
		case errors.Is(err, errOverloaded):
			s.shed(w, callOf(request.Context()))
		case err != nil:
			Refuse(w, request, s.config.Log, err)
		default:
			request.Body = io.NopCloser(bytes.NewReader(body.data.Bytes()))
			next(ctx)
		}
	}
}

// enter takes the request's shares of a limiter. A request's time of arrival is that of its last byte, so a later
// wait is not counted in a shopper's time.
func (s *Server) enter(ctx context.Context, l *limiter, body *upload) error {
	c := callOf(ctx)
	if c.arrived = s.arrival(ctx); !l.pacer.Wait() {
		return errOverloaded
	}
	if body.rest != nil {
		pool := l.bodies
		if body.size > defaultMaxBody {
			pool = l.largeBodies
		}
		if c.body = pool.Take(body.size); c.body == nil {
			return errOverloaded
		}
		if err := body.finish(c.body); err != nil {
			return err
		}
		c.arrived = s.arrival(ctx)
	}
	if c.work = l.work.Take(min(max(leastWork, int64(body.data.Len())), maxLogBody)); c.work == nil {
		return errOverloaded
	}
	return nil
}

func (s *Server) arrival(ctx context.Context) time.Time {
	if at, _ := ctx.Value(arrivalKey).(time.Time); !at.IsZero() {
		return at
	}
	return s.config.Now()
}

// shed refuses as cheaply as it can, which includes logging only one refusal in a thousand.
func (s *Server) shed(w http.ResponseWriter, c *call) {
	if n := s.shedSoFar.Add(1); n%1000 == 1 {
		s.config.Log.Warn("overloaded", "refused_so_far", n)
	}
	c.refusal, c.shed = problem.TryAgain, true
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(http.StatusServiceUnavailable)
	_, _ = w.Write(overloadedBody)
}
