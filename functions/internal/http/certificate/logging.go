package certificate

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"golang.org/x/crypto/acme/autocert"
)

// refusalLogger logs the CA's reasons as they pass. autocert reports a failed validation as "no viable challenge type
// found", and a failed renewal not at all.
type refusalLogger struct{ log *slog.Logger }

// refusal is an ACME problem document (RFC 8555, section 6.7).
type refusal struct{ Type, Detail string }

const pointHere = "check that the domain's A and AAAA records point to this machine, and that ports 443 and 80 reach Playoff from the internet"

var advice = map[string]string{
	"dns":                     "give the domain an A or AAAA record that points to this machine",
	"connection":              pointHere,
	"tls":                     pointHere,
	"unauthorized":            pointHere,
	"incorrectResponse":       pointHere,
	"caa":                     "allow this certificate authority in the domain's CAA record",
	"rejectedIdentifier":      "check the spelling of --domain, which must be a public name",
	"invalidContact":          "check --acme-email",
	"rateLimited":             "wait, and do not restart: a restart asks again",
	"externalAccountRequired": "choose an --acme-directory that needs no external account",
}

func (l refusalLogger) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		l.log.Error("cannot reach the certificate authority", "host", request.URL.Host, "error", err)
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err != nil {
		return nil, err
	}
	var reply struct {
		refusal
		Challenges []struct{ Error refusal }
	}
	_ = json.Unmarshal(body, &reply) // a certificate, or an empty reply, holds no refusal
	l.report(reply.refusal)
	for _, challenge := range reply.Challenges {
		l.report(challenge.Error)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

func (l refusalLogger) report(r refusal) {
	if kind, ok := strings.CutPrefix(r.Type, "urn:ietf:params:acme:error:"); ok && kind != "badNonce" {
		l.log.Warn("the certificate authority refused", "kind", kind, "reason", r.Detail, "advice", advice[kind])
	}
}

// loggedCache logs a failure to save, which autocert ignores.
type loggedCache struct {
	autocert.Cache
	log *slog.Logger
}

func (c loggedCache) Put(ctx context.Context, name string, data []byte) error {
	err := c.Cache.Put(ctx, name, data)
	if err != nil {
		c.log.Error("cannot save a certificate or its key", "error", err)
	}
	return err
}
