package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"playoff/functions/internal/admission"
	"playoff/functions/internal/problem"
)

const (
	// A body's first freeBytes are part of its connection's cost. The rest needs room in a pool of bodyPoolBytes.
	freeBytes     = 4 << 10
	bodyPoolBytes = 16 << 20

	// A request's work grows with its body, so one at work counts as its size, within these bounds. That admits 256
	// small requests or 8 large ones, which the processor gets through soon enough for another lane to have its turn.
	leastWork = 8 << 10
	mostWork  = 256 << 10
	laneWork  = 256 * leastWork
	laneQueue = 1024
)

// lane bounds what one kind of caller can hold, so that overload is answered promptly in bounded memory.
type lane struct {
	// Large bodies have their own pool, so that a flood of them does not make the ordinary ones wait.
	bodies, largeBodies *admission.Pool
	work                *admission.Pool
}

func newLane() *lane {
	return &lane{
		bodies: admission.NewPool(bodyPoolBytes, laneQueue), largeBodies: admission.NewPool(bodyPoolBytes, laneQueue),
		work: admission.NewPool(laneWork, laneQueue),
	}
}

var (
	errOverloaded = problem.New(problem.TryAgain, "The server is overloaded. Try again in a moment.")
	errSlowBody   = problem.New(problem.TryAgain, "The request took too long to arrive. It is safe to send it again.")
	errNoBody     = problem.New(problem.InvalidRequest, "The request's body is missing, or could not be read.")
)

// admit receives a request's body and waits for its turn. Only then is the body decoded.
func (s *Server) admit(r route) func(huma.Context, func(huma.Context)) {
	lane, limit, shape := s.lanes[r.scope()], cmp.Or(r.MaxBody, defaultMaxBody), r.shape()
	return func(ctx huma.Context, next func(huma.Context)) {
		request, w := humago.Unwrap(ctx)
		c := callOf(request.Context())
		var data []byte
		var err error
		if ctx.Operation().RequestBody != nil {
			data, err = lane.receive(c, w, request, limit)
		}
		if c.arrived, _ = request.Context().Value(arrivalKey).(time.Time); c.arrived.IsZero() {
			c.arrived = s.Now()
		}
		if err == nil {
			if c.turn = lane.work.Take(min(max(leastWork, int64(len(data))), mostWork)); c.turn == nil {
				err = errOverloaded
			}
		}
		if err == nil && shape != nil {
			err = shape.check(data)
		}
		if err != nil {
			s.Refuse(w, request, err)
			return
		}
		request.Body = io.NopCloser(bytes.NewReader(data))
		next(ctx)
	}
}

// receive reads a whole body. Its share of the lane goes into c.
func (l *lane) receive(c *call, w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	size := r.ContentLength
	if size > limit {
		return nil, tooLarge(limit)
	} else if size < 0 {
		size = limit
	}
	// Lambda and Workers have no deadlines, and need none: they hand over a body that has already arrived.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(BodyTimeout))
	body := http.MaxBytesReader(nil, r.Body, limit)
	data := bytes.NewBuffer(make([]byte, 0, min(size, freeBytes)+bytes.MinRead))
	_, err := io.CopyN(data, body, freeBytes+1)
	if err == nil {
		pool := l.bodies
		if size > defaultMaxBody {
			pool = l.largeBodies
		}
		if c.body = pool.Take(size); c.body == nil {
			return nil, errOverloaded
		}
		c.body.AwaitClient(func() { _ = control.SetReadDeadline(time.Now()) })
		_, err = data.ReadFrom(body)
		c.body.Keep()
	}
	if _, cut := errors.AsType[*http.MaxBytesError](err); cut {
		return nil, tooLarge(limit)
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, errSlowBody
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, errNoBody
	}
	return data.Bytes(), nil
}
