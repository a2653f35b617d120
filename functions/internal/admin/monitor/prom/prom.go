// Package prom counts a server's requests with Prometheus's client library, which only the binary links.
package prom

import (
	"io"
	"maps"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/common/expfmt"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/problem"
)

// buckets run from a request that touches no disk to the limit of a shopper's request, in seconds.
var buckets = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10}

// Recorder is a monitor.Recorder.
type Recorder struct {
	registry                        *prometheus.Registry
	requests, refusals, jobFailures *prometheus.CounterVec
	durations                       *prometheus.HistogramVec

	// known spares a request the vectors' locks. It is replaced whole when an outcome is first seen.
	known  atomic.Pointer[map[outcome]series]
	adding sync.Mutex
}

type outcome struct {
	route   string
	status  int
	refusal problem.Code
	shed    bool
}

// series are what an outcome adds to. Only requests is always set.
type series struct {
	requests, refusals prometheus.Counter
	durations          prometheus.Observer
}

// New returns a recorder, which also reports on the process and Go's runtime.
func New() *Recorder {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	r := &Recorder{
		registry:    prometheus.NewRegistry(),
		requests:    counter(monitor.RequestsName+"_total", "API requests answered.", "route", "status"),
		refusals:    counter(monitor.RefusalsName+"_total", "API requests answered with an error code.", "code"),
		jobFailures: counter(monitor.JobFailuresName+"_total", "Runs of background work that failed.", "work"),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: monitor.DurationName, Help: "How long API requests took, but for those shed.", Buckets: buckets,
		}, []string{"route"}),
	}
	r.known.Store(&map[outcome]series{})
	r.registry.MustRegister(r.requests, r.refusals, r.jobFailures, r.durations,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// Prometheus sees no increase in a series that first appears at 1, and these are the ones to alert on.
	for _, code := range []problem.Code{problem.Internal, problem.DataDamaged, problem.TryAgain} {
		r.refusals.WithLabelValues(string(code))
	}
	return r
}

// Answered implements monitor.Recorder. Once an outcome has been seen, it takes no lock and allocates nothing.
func (r *Recorder) Answered(request monitor.Request) {
	key := outcome{request.Route, request.Status, request.Refusal, request.Shed}
	s, ok := (*r.known.Load())[key]
	if !ok {
		s = r.add(key)
	}
	s.requests.Inc()
	if s.refusals != nil {
		s.refusals.Inc()
	}
	if s.durations != nil {
		s.durations.Observe(request.Took.Seconds())
	}
}

func (r *Recorder) add(key outcome) series {
	s := series{requests: r.requests.WithLabelValues(key.route, strconv.Itoa(key.status))}
	if key.refusal != "" {
		s.refusals = r.refusals.WithLabelValues(string(key.refusal))
	}
	if !key.shed {
		s.durations = r.durations.WithLabelValues(key.route)
	}
	r.adding.Lock()
	defer r.adding.Unlock()
	known := maps.Clone(*r.known.Load())
	known[key] = s
	r.known.Store(&known)
	return s
}

// JobEnded implements monitor.Recorder. A run that succeeds makes the series appear at 0.
func (r *Recorder) JobEnded(job string, failed bool) {
	if failures := r.jobFailures.WithLabelValues(job); failed {
		failures.Inc()
	}
}

// WriteText implements monitor.Recorder.
func (r *Recorder) WriteText(w io.Writer) error {
	families, err := r.registry.Gather()
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(w, family); err != nil {
			return err
		}
	}
	return err
}
