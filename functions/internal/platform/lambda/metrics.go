package lambda

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/app"
)

// namespace is where the alarms in template.yaml look for the metrics.
const namespace = "Playoff"

// embedded writes metrics as log lines in CloudWatch's embedded metric format. CloudWatch charges for each combination
// of a name and its dimensions' values, so a route is a field of the line and not a dimension.
type embedded struct {
	monitor.Discard
	log         *slog.Logger
	stack, role string
}

// metadata is a line's "_aws" member. Every name in it refers to another member of the line.
type metadata struct {
	Timestamp         int64
	CloudWatchMetrics []directive
}

type directive struct {
	Namespace  string
	Dimensions [][]string
	Metrics    []definition
}

type definition struct{ Name, Unit string }

// line is the metrics of one log line.
type line struct {
	directives []directive
	members    []slog.Attr
}

// add adds a metric whose dimensions are the stack and the labels.
func (l *line) add(name string, value float64, labels ...monitor.Label) {
	dimensions, unit := []string{"stack"}, "Count"
	for _, label := range labels {
		dimensions = append(dimensions, label.Name)
		if attr := slog.String(label.Name, label.Value); !slices.ContainsFunc(l.members, attr.Equal) {
			l.members = append(l.members, attr)
		}
	}
	if strings.HasSuffix(name, "_seconds") {
		unit = "Seconds"
	}
	l.directives = append(l.directives, directive{namespace, [][]string{dimensions}, []definition{{name, unit}}})
	l.members = append(l.members, slog.Float64(name, value))
}

func (e embedded) write(l line) {
	head := []slog.Attr{slog.Any("_aws", metadata{time.Now().UnixMilli(), l.directives}), slog.String("stack", e.stack)}
	e.log.LogAttrs(context.Background(), slog.LevelInfo, "metrics", append(head, l.members...)...)
}

func (e embedded) writeSample(sample monitor.Sample) {
	var l line
	l.add(sample.Name, sample.Value, sample.Labels...)
	e.write(l)
}

// Answered implements monitor.Recorder.
func (e embedded) Answered(request monitor.Request) {
	l := line{members: []slog.Attr{slog.String("route", request.Route), slog.Int("status", request.Status)}}
	role := monitor.Label{Name: "role", Value: e.role}
	l.add(monitor.RequestsName, 1, role)
	if !request.Shed {
		l.add(monitor.DurationName, request.Took.Round(time.Microsecond).Seconds(), role)
	}
	if request.Refusal != "" {
		l.add(monitor.RefusalsName, 1, monitor.Label{Name: "code", Value: string(request.Refusal)})
	}
	e.write(l)
}

// JobEnded implements monitor.Recorder.
func (e embedded) JobEnded(job string, failed bool) {
	if failed {
		e.writeSample(monitor.Gauge{Name: monitor.JobFailuresName}.Is(1, monitor.Label{Name: "work", Value: job}))
	}
}

// withGauges writes the gauges before each tick, which may take all the time that the function has.
func (e embedded) withGauges(gauges *monitor.Gauges, tick func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		for _, sample := range gauges.Read(ctx) {
			if sample.Gauge != app.BuildInfo { // The log has the version, and each release would be charged as a new metric.
				e.writeSample(sample)
			}
		}
		return tick(ctx)
	}
}
