package lambdatest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
)

// maxPayload is Lambda's limit on an event and on its answer, each as JSON.
const maxPayload = 6 << 20

// Throttle makes the function's URL refuse every request, as it does when no concurrency is left, or stop doing so.
func (f *Function) Throttle(on bool) { f.throttled.Store(on) }

// ServeHTTP acts as the function's URL: the request becomes an event, and the function's answer the response.
func (f *Function) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	in := event(r, body)
	switch {
	case f.throttled.Load():
		http.Error(w, `{"Message":"Rate Exceeded."}`, http.StatusTooManyRequests)
		return
	// A function URL is reported to refuse these characters, which browsers do not escape in a query.
	case err != nil || strings.ContainsAny(r.URL.RawQuery, "[]{}|"):
		http.Error(w, `{"message":null}`, http.StatusBadRequest)
		return
	case tooLarge(in):
		http.Error(w, `{"Message":"The request is too large."}`, http.StatusRequestEntityTooLarge)
		return
	}
	var reply events.LambdaFunctionURLResponse
	err = f.Invoke(in, &reply)
	if body = []byte(reply.Body); err == nil && reply.IsBase64Encoded {
		body, err = base64.StdEncoding.DecodeString(reply.Body)
	}
	if err != nil || tooLarge(reply) {
		http.Error(w, fmt.Sprint("The function failed, or its answer is too large: ", err), http.StatusBadGateway)
		return
	}
	for name, value := range reply.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(reply.StatusCode)
	_, _ = w.Write(body)
}

func tooLarge(payload any) bool {
	encoded, _ := json.Marshal(payload) // Events and their answers always encode.
	return len(encoded) > maxPayload
}

// event is a request in the function URL's payload format 2.0. A body that is labelled as text travels as a JSON
// string, in which each byte that is not UTF-8 becomes U+FFFD.
func event(r *http.Request, body []byte) events.LambdaFunctionURLRequest {
	const host = "example.lambda-url.us-east-1.on.aws"
	e := events.LambdaFunctionURLRequest{
		Version: "2.0", RawPath: r.URL.EscapedPath(), RawQueryString: r.URL.RawQuery,
		Headers: map[string]string{"host": host}, Body: string(body),
		RequestContext: events.LambdaFunctionURLRequestContext{
			DomainName: host, TimeEpoch: time.Now().UnixMilli(),
			HTTP: events.LambdaFunctionURLRequestContextHTTPDescription{Method: r.Method, Path: r.URL.Path, SourceIP: "192.0.2.1"},
		},
	}
	for name, values := range r.Header {
		e.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	if kind := r.Header.Get("Content-Type"); len(body) > 0 && kind != "application/json" && !strings.HasPrefix(kind, "text/") {
		e.Body, e.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	}
	return e
}
