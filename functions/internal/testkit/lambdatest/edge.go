package lambdatest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
)

// edgeFunction is a CloudFront function for viewer requests. Node.js stands in for CloudFront's own JavaScript runtime.
type edgeFunction struct {
	Code string `yaml:"FunctionCode"`
}

// edgeField is a header or a query parameter in a function's event. A repeated one also lists all its values.
type edgeField struct {
	Value      string      `json:"value"`
	MultiValue []edgeField `json:"multiValue,omitempty"`
}

// answer runs the function, and reports whether it answered the request instead of passing it on.
func (f edgeFunction) answer(w http.ResponseWriter, r *http.Request) bool {
	request := map[string]any{"method": r.Method, "uri": r.URL.EscapedPath(), "querystring": edgeQuery(r.URL.RawQuery)}
	event, _ := json.Marshal(map[string]any{"request": request}) // Strings always encode.
	node := exec.CommandContext(r.Context(), "node", "--eval", f.Code+`
		console.log(JSON.stringify(handler(JSON.parse(require("node:fs").readFileSync(0, "utf8")))));`)
	node.Stdin = strings.NewReader(string(event))
	var result struct {
		StatusCode int
		Headers    map[string]edgeField
	}
	out, err := node.CombinedOutput()
	if err != nil || json.Unmarshal(out, &result) != nil {
		http.Error(w, fmt.Sprintf("The CloudFront function failed: %v: %s", err, out), http.StatusServiceUnavailable)
		return true
	}
	if result.StatusCode == 0 {
		return false
	}
	for name, header := range result.Headers {
		w.Header().Set(name, header.Value)
	}
	w.WriteHeader(result.StatusCode)
	return true
}

// edgeQuery splits a query without decoding it, as CloudFront does.
func edgeQuery(raw string) map[string]edgeField {
	values := map[string][]edgeField{}
	for _, pair := range strings.FieldsFunc(raw, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = append(values[name], edgeField{Value: value})
	}
	query := map[string]edgeField{}
	for name, all := range values {
		field := all[0]
		if len(all) > 1 {
			field.MultiValue = all
		}
		query[name] = field
	}
	return query
}
