//go:build js && wasm

package workers

import "net/http"

// response is an http.ResponseWriter that collects the whole reply.
type response struct {
	header http.Header
	sent   http.Header // The header as it was when the status was written; later changes do not count.
	status int
	body   []byte
}

func (w *response) Header() http.Header { return w.header }

func (w *response) WriteHeader(status int) {
	if w.status == 0 && status >= http.StatusOK {
		w.status, w.sent = status, w.header.Clone()
	}
}

func (w *response) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	w.body = append(w.body, p...)
	return len(p), nil
}

func (w *response) message() message {
	w.WriteHeader(http.StatusOK)
	if _, set := w.sent["Content-Type"]; !set && len(w.body) > 0 {
		w.sent.Set("Content-Type", http.DetectContentType(w.body))
	}
	return message{Status: w.status, Headers: pairs(w.sent), body: w.body}
}
