package lambda

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"net/http"
	"strings"
	"unicode/utf8"

	"playoff/functions/internal/http/api"
	"playoff/functions/internal/problem"
)

// maxBody is the most that fits in Lambda's payload of 6 MiB as base64, with 64 KiB left for the headers.
const maxBody = (6<<20 - 64<<10) / 4 * 3

// altered reports whether Lambda has changed an operator's upload. It reads a body labelled text/* as UTF-8, and puts
// U+FFFD in the place of every other byte.
func altered(event *request) bool {
	return strings.HasPrefix(event.RawPath, api.Prefix+"/admin/") && !event.IsBase64Encoded &&
		strings.HasPrefix(event.Headers["content-type"], "text/") && strings.ContainsRune(event.Body, utf8.RuneError)
}

// withBody completes an answer. A body too large for Lambda, which would end the instance, is compressed or refused.
func withBody(answer *response, body []byte, acceptEncoding string) *response {
	if len(body) > maxBody && strings.Contains(acceptEncoding, "gzip") {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write(body) // A buffer takes every write.
		_ = writer.Close()
		body, answer.Headers["Content-Encoding"] = packed.Bytes(), "gzip"
		delete(answer.Headers, "Content-Length")
	}
	if len(body) > maxBody {
		return refuse(http.StatusRequestEntityTooLarge, problem.TooLarge,
			"The answer is larger than AWS Lambda can send. Ask for less, or send Accept-Encoding: gzip.")
	}
	answer.Body, answer.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	return answer
}
