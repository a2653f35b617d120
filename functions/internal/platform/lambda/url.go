package lambda

import (
	"context"
	"crypto/subtle"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambdaurl"

	"playoff/functions/internal/http/api"
	"playoff/functions/internal/problem"
)

// Header names are in lower case in an event.
const (
	originHeader = "x-playoff-origin"
	viewerHeader = "cloudfront-viewer-address"
)

const maxColdStart = 2 * time.Second

type (
	request  = events.LambdaFunctionURLRequest
	response = events.LambdaFunctionURLResponse
)

// serveURL answers the function URL events that came through CloudFront.
//
// It buffers each answer, which lambdaurl alone would stream: a streamed answer with no body, such as a preflight's,
// can hang behind CloudFront until the function times out.
func serveURL(handler http.Handler, originSecret string) func(context.Context, *request) (*response, error) {
	stream := lambdaurl.Wrap(handler)
	var warm atomic.Bool
	return func(ctx context.Context, event *request) (*response, error) {
		arrived := arrival(event, warm.Swap(true))
		// The function's URL is public, and whoever calls it directly can claim any viewer address.
		if subtle.ConstantTimeCompare([]byte(event.Headers[originHeader]), []byte(originSecret)) != 1 {
			return refuse(http.StatusForbidden, problem.Forbidden, "This address answers only to its CloudFront distribution."), nil
		}
		delete(event.Headers, originHeader)
		viewer, err := parseViewer(event.Headers[viewerHeader])
		if err != nil {
			return nil, fmt.Errorf("CloudFront must forward CloudFront-Viewer-Address: %w", err)
		}
		event.RequestContext.HTTP.SourceIP = viewer.String() // This becomes the request's RemoteAddr.
		if altered(event) {
			return refuse(http.StatusBadRequest, problem.InvalidRequest,
				"AWS Lambda alters a file that is sent as text and is not UTF-8. Send it as application/octet-stream."), nil
		}

		answer, err := stream(api.WithArrival(ctx, arrived), event)
		if err != nil {
			return refuse(http.StatusBadRequest, problem.InvalidRequest, "The request's path is malformed."), nil
		}
		// The body ends when the handler returns, so nothing is left running when Lambda freezes the instance.
		body, err := io.ReadAll(answer.Body)
		head := &response{StatusCode: answer.StatusCode, Headers: answer.Headers, Cookies: answer.Cookies}
		return withBody(head, body, event.Headers["accept-encoding"]), err
	}
}

// arrival gives a player back the time of a cold start, before which AWS stamps the event. It gives no more, since AWS
// does not promise that the stamp follows the body: a cheat might send the headers first, and play afterwards.
func arrival(event *request, warm bool) time.Time {
	now := time.Now()
	if warm {
		return now
	}
	waited := now.Sub(time.UnixMilli(event.RequestContext.TimeEpoch))
	return now.Add(-min(max(waited, 0), maxColdStart))
}

// parseViewer reads address:port, where an IPv6 address need not be in brackets.
func parseViewer(header string) (netip.AddrPort, error) {
	if i := strings.LastIndexByte(header, ':'); i > strings.IndexByte(header, ':') && header[0] != '[' {
		header = "[" + header[:i] + "]" + header[i:]
	}
	return netip.ParseAddrPort(header)
}

func refuse(status int, code problem.Code, detail string) *response {
	return &response{
		StatusCode: status,
		Headers:    map[string]string{"Content-Type": "application/problem+json"},
		Body:       fmt.Sprintf(`{"title":%q,"status":%d,"code":%q,"detail":%q}`, http.StatusText(status), status, code, detail),
	}
}
