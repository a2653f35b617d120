package monitor

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// TextType is the media type of Prometheus's text format.
const TextType = "text/plain; version=0.0.4; charset=utf-8"

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// WriteText writes gauges in Prometheus's text format. Prometheus's own encoder is kept out of the Worker and Lambda
// builds, whose size is limited and slows each start.
func WriteText(w io.Writer, samples []Sample) error {
	samples = slices.SortedStableFunc(slices.Values(samples), func(a, b Sample) int { return cmp.Compare(a.Name, b.Name) })
	var text []byte
	for i, sample := range samples {
		if i == 0 || sample.Name != samples[i-1].Name {
			text = fmt.Appendf(text, "# HELP %s %s\n# TYPE %[1]s gauge\n", sample.Name, sample.Help)
		}
		var labels []string
		for _, label := range sample.Labels {
			labels = append(labels, label.Name+`="`+labelEscapes.Replace(label.Value)+`"`)
		}
		if text = append(text, sample.Name...); labels != nil {
			text = fmt.Appendf(text, "{%s}", strings.Join(labels, ","))
		}
		text = fmt.Appendf(text, " %s\n", strconv.FormatFloat(sample.Value, 'f', -1, 64))
	}
	_, err := w.Write(text)
	return err
}
