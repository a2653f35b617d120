package lambda

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/must"
)

func TestNoAnswerPassesLambdasPayload(t *testing.T) {
	rows, noise := bytes.Repeat([]byte("AB12CD,gold,redeemed\r\n"), 400_000), make([]byte, maxBody+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, tc := range map[string]struct {
		body    []byte
		accept  string
		refused bool
	}{
		"the largest that fits":           {noise[:maxBody], "", false},
		"a long export":                   {rows, "gzip, br", false},
		"a long export, without gzip":     {rows, "", true},
		"one that gzip does not make fit": {noise, "gzip", true},
	} {
		e := event("secret", "198.51.100.10:1")
		e.Headers["accept-encoding"] = tc.accept
		got, err := serveURL(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(tc.body)
		}), "secret")(t.Context(), e)
		must.Succeed(t, err)
		if payload, _ := json.Marshal(got); len(payload) > 6<<20 {
			t.Errorf("%s: the payload has %d bytes", name, len(payload))
		}
		if tc.refused {
			if got.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(got.Body, `"too_large"`) {
				t.Errorf("%s: got %d %.100s", name, got.StatusCode, got.Body)
			}
			continue
		}
		body := base64.NewDecoder(base64.StdEncoding, strings.NewReader(got.Body))
		if got.Headers["Content-Encoding"] == "gzip" {
			body, err = gzip.NewReader(body)
			must.Succeed(t, err)
		}
		if read, err := io.ReadAll(body); err != nil || !bytes.Equal(read, tc.body) {
			t.Errorf("%s: %d bytes came for %d: %v", name, len(read), len(tc.body), err)
		}
	}
}
