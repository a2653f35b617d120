package api

import (
	"time"

	"playoff/functions/internal/problem"
)

const (
	laneWidth = 256
	laneQueue = 1024
	laneWait  = time.Second
)

// lane bounds the requests at work and those that wait, so that overload is answered promptly in bounded memory.
type lane struct{ working, present chan struct{} }

func newLane() lane {
	return lane{working: make(chan struct{}, laneWidth), present: make(chan struct{}, laneWidth+laneQueue)}
}

var errOverloaded = problem.New(problem.TryAgain, "The server is overloaded. Try again in a moment.")

func (l lane) run(work func() error) error {
	select {
	case l.present <- struct{}{}:
		defer func() { <-l.present }()
	default:
		return errOverloaded
	}
	select {
	case l.working <- struct{}{}:
		defer func() { <-l.working }()
		return work()
	case <-time.After(laneWait):
		return errOverloaded
	}
}
