package lambda

import (
	"encoding/json"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
)

func TestMetricsAreWrittenOnlyWhenAskedFor(t *testing.T) {
	e := event("secret", "198.51.100.10:1")
	e.RawPath = "/api/v1/results"
	payload, err := json.Marshal(e)
	must.Succeed(t, err)
	for _, role := range []string{"shopper", "shop", "scheduled"} {
		for _, stack := range []string{"", "playoff"} {
			env := map[string]string{"PLAYOFF_ROLE": role, "PLAYOFF_ORIGIN_SECRET": "secret", "PLAYOFF_METRICS_STACK": stack}
			var log apitest.Log
			handler, err := newHandler(t.Context(), simulated.NewMemory(), func(name string) string { return env[name] }, &log)
			must.Succeed(t, err)
			_, err = handler.Invoke(invocation(t), payload)
			if err != nil || strings.Contains(log.String(), `"_aws"`) != (stack != "") {
				t.Errorf("%v: %s (%v)", env, &log, err)
			}
		}
	}
}
