// Package monitor tells an operator how a deployment is doing: whether it is ready, and its metrics.
//
// It is part of every build, so it uses no metrics library. Each runtime brings its own Recorder.
package monitor

import (
	"io"
	"time"

	"playoff/functions/internal/problem"
)

// Request is what metrics may know of an answered request. No field holds text that the caller chose.
type Request struct {
	// Route is an operation id, or Unmatched.
	Route   string
	Status  int
	Refusal problem.Code
	Took    time.Duration
	// Shed says that the request was refused because of overload, so that it has no duration worth recording.
	Shed bool
}

// Unmatched is the route of a request for an unknown address.
const Unmatched = "unmatched"

// The names of what a Recorder counts.
const (
	RequestsName    = "playoff_requests"
	RefusalsName    = "playoff_refusals"
	DurationName    = "playoff_request_duration_seconds"
	JobFailuresName = "playoff_background_failures"
)

// Recorder counts what happens on one instance.
type Recorder interface {
	Answered(Request)
	// JobEnded notes one run of a kind of background work.
	JobEnded(job string, failed bool)
	// WriteText adds the recorder's counts to a scrape, in Prometheus's text format.
	WriteText(io.Writer) error
}

// Discard is the Recorder of a runtime that has nowhere to keep counts.
type Discard struct{}

// Answered implements Recorder.
func (Discard) Answered(Request) {}

// JobEnded implements Recorder.
func (Discard) JobEnded(string, bool) {}

// WriteText implements Recorder.
func (Discard) WriteText(io.Writer) error { return nil }
