package admission

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/must"
)

type client struct {
	net.Conn
	answers *bufio.Reader
}

// listen starts a server that reads each body, and returns a function that connects to it.
func listen(t *testing.T, connections int) (*Listener, func() client) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(http.StatusRequestTimeout)
		}
	})}
	listener := Listen(server, socket, nil, connections)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener, func() client {
		conn, err := net.Dial("tcp", socket.Addr().String())
		must.Succeed(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		must.Succeed(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		return client{conn, bufio.NewReader(conn)}
	}
}

// send returns the answer's status, or 0 if the connection ended.
func (c client) send(text string) int {
	_, _ = io.WriteString(c, text)
	response, err := http.ReadResponse(c.answers, nil)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func get(headers string) string { return "GET / HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n" }

const unfinishedUpload = "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 10\r\nExpect: 100-continue\r\n\r\n"

func TestANewConnectionReplacesTheOneThatHasBeenStillLongest(t *testing.T) {
	_, dial := listen(t, 2)
	stalled, active := dial(), dial()
	if status := stalled.send(unfinishedUpload); status != http.StatusContinue {
		t.Fatalf("status %d", status)
	}
	time.Sleep(2 * grace)
	for i, status := range []int{active.send(get("")), dial().send(get(""))} {
		if status != http.StatusOK {
			t.Errorf("request %d: status %d", i, status)
		}
	}
	if status := stalled.send("0123456789"); status != 0 {
		t.Errorf("the stalled upload was kept, and got status %d", status)
	}
}

func TestHeadersAreLimitedInLinesAndBytes(t *testing.T) {
	lines := func(n int, value string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "X%d: %s\r\n", i, value)
		}
		return text.String()
	}
	_, dial := listen(t, 100)
	kept := dial()
	for name, c := range map[string]struct {
		headers string
		served  bool
	}{
		"a long cookie":             {"Cookie: " + strings.Repeat("a", 30<<10) + "\r\n", true},
		"90 lines over many reads":  {lines(90, strings.Repeat("a", 200)), true},
		"a cookie past the limit":   {"Cookie: " + strings.Repeat("a", 40<<10) + "\r\n", false},
		"101 lines in one piece":    {lines(101, ""), false},
		"500 lines over many reads": {lines(500, strings.Repeat("a", 40)), false},
	} {
		conn := kept // the counts start again with each request
		if !c.served {
			conn = dial()
		}
		if status := conn.send(get(c.headers)); (status == http.StatusOK) != c.served {
			t.Errorf("%s: status %d", name, status)
		}
	}
	body := strings.Repeat("line\n", 500)
	if status := kept.send(fmt.Sprintf("POST / HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", len(body), body)); status != http.StatusOK {
		t.Errorf("a body of many lines: status %d", status)
	}
	if first, second := kept.send(get("")+get(lines(101, ""))), kept.send(""); first != http.StatusOK || second != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("101 lines behind another request: statuses %d and %d", first, second)
	}
}

func TestStopReadingEndsAStalledUploadWithAnAnswer(t *testing.T) {
	listener, dial := listen(t, 2)
	stalled := dial()
	stalled.send(unfinishedUpload)
	listener.StopReading()
	if status := stalled.send(""); status != http.StatusRequestTimeout {
		t.Errorf("status %d", status)
	}
}
