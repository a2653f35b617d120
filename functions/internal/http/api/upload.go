package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"playoff/functions/internal/http/admission"
	"playoff/functions/internal/problem"
)

// freeBytes of a body are part of its connection's cost. They hold any log of a game against the clock.
const freeBytes = 4 << 10

var (
	errSlowBody = problem.New(problem.TryAgain, "The request took too long to arrive. It is safe to send it again.")
	errNoBody   = problem.New(problem.InvalidRequest, "The request's body is missing, or could not be read.")
)

// upload is a request's body on its way in. The zero value is no body.
type upload struct {
	data bytes.Buffer
	// rest is nil once the whole body is in data.
	rest io.Reader
	// size is the most that the body can come to.
	size, limit int64
	control     *http.ResponseController
}

// begin reads the free part of a body.
func (u *upload) begin(w http.ResponseWriter, r *http.Request, limit int64) error {
	if u.size, u.limit = r.ContentLength, limit; u.size > limit {
		return tooLarge(limit)
	} else if u.size < 0 {
		u.size = limit
	}
	// Lambda and Workers have no deadlines, and need none: they hand over a body that has already arrived.
	u.control = http.NewResponseController(w)
	_ = u.control.SetReadDeadline(time.Now().Add(BodyTimeout))
	body := http.MaxBytesReader(nil, r.Body, limit)
	u.data.Grow(int(min(u.size, freeBytes)) + 1 + bytes.MinRead)
	n, err := u.data.ReadFrom(io.LimitReader(body, freeBytes+1))
	if n > freeBytes {
		u.rest = body
	}
	return u.refusal(err)
}

// finish reads the rest into the room that share has made for it. A client that stalls can lose the share.
func (u *upload) finish(share *admission.Share) error {
	control := u.control
	share.AwaitClient(func() { _ = control.SetReadDeadline(time.Now()) })
	defer share.Keep()
	u.data.Grow(max(0, int(u.size)-u.data.Len()) + bytes.MinRead)
	_, err := u.data.ReadFrom(u.rest)
	return u.refusal(err)
}

func (u *upload) refusal(err error) error {
	if _, cut := errors.AsType[*http.MaxBytesError](err); cut {
		return tooLarge(u.limit)
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		return errSlowBody
	} else if err != nil {
		return errNoBody
	}
	return nil
}
