//go:build js && wasm

package workers

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"syscall/js"
)

// message matches Message in host/message.ts, which says what each kind means.
type message struct {
	Kind      string      `json:"kind"`
	Event     int         `json:"event,omitempty"`
	Fetch     int         `json:"fetch,omitempty"`
	Method    string      `json:"method,omitempty"`
	URL       string      `json:"url,omitempty"`
	Status    int         `json:"status,omitempty"`
	Headers   [][2]string `json:"headers,omitempty"`
	Truncated bool        `json:"truncated,omitempty"`
	ArrivalMS int64       `json:"arrival_ms,omitempty"`
	Error     string      `json:"error,omitempty"`
	body      []byte
}

var (
	host       = js.Global().Get("goWorkerHost")
	uint8Array = js.Global().Get("Uint8Array")
)

// post queues m in the host, which never calls back before post returns.
func post(m message) {
	head, _ := json.Marshal(m) // Strings and numbers always encode.
	body := uint8Array.New(len(m.body))
	js.CopyBytesToJS(body, m.body)
	host.Call("post", string(head), body)
}

// listen hands each message from the host to receive, which must not block: the whole isolate waits for it.
func listen(receive func(message)) {
	host.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		m := message{body: make([]byte, args[1].Length())}
		js.CopyBytesToGo(m.body, args[1])
		if err := json.Unmarshal([]byte(args[0].String()), &m); err != nil {
			panic(err)
		}
		receive(m)
		return nil
	}))
}

// reader fails at the end of a body that the host cut short, so that a part never passes for the whole.
func (m message) reader() io.ReadCloser {
	body := io.NopCloser(bytes.NewReader(m.body))
	if m.Truncated {
		return http.MaxBytesReader(nil, body, int64(len(m.body)-1))
	}
	return body
}

func (m message) contentLength() int64 {
	if m.Truncated {
		return -1
	}
	return int64(len(m.body))
}

func (m message) header() http.Header {
	header := make(http.Header, len(m.Headers))
	for _, pair := range m.Headers {
		header.Add(pair[0], pair[1])
	}
	return header
}

func pairs(header http.Header) [][2]string {
	var list [][2]string
	for name, values := range header {
		for _, value := range values {
			list = append(list, [2]string{name, value})
		}
	}
	return list
}
