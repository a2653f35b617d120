package lambdatest

import (
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// AlarmedMetrics returns the metrics of a namespace that the template's alarms watch, each as MetricID writes it.
func AlarmedMetrics(t testing.TB, namespace string) (ids []string) {
	tpl := readTemplate(t)
	for name := range tpl.Resources {
		alarm := properties[struct {
			Namespace  string `yaml:"Namespace"`
			MetricName string `yaml:"MetricName"`
			Dimensions []struct {
				Name  string    `yaml:"Name"`
				Value yaml.Node `yaml:"Value"`
			} `yaml:"Dimensions"`
		}](t, tpl, name)
		if alarm.Namespace != namespace {
			continue
		}
		var dimensions []string
		for _, d := range alarm.Dimensions {
			dimensions = append(dimensions, d.Name+"="+resolve(t, &d.Value, map[string]string{"AWS::StackName": StackName}))
		}
		ids = append(ids, MetricID(alarm.MetricName, dimensions))
	}
	return ids
}

// MetricID writes what makes a CloudWatch metric one of its own, such as "name a=1 b=2".
func MetricID(name string, dimensions []string) string {
	return name + " " + strings.Join(slices.Sorted(slices.Values(dimensions)), " ")
}
